package catalog

import (
	"testing"

	"permhook/internal/effects"
)

func TestAdminRisks(t *testing.T) {
	checkLineGroups(t, []lineGroup{
		{"system.kill", `pkill node ; pkill -9 -f python3.12 ; pkill -STOP java ; pkill -HUP bash ; pkill -f ^node$
			pkill -f vite|node ; pkill -f . ; pkill node --help ; pkill -u me
			pkill -v vite ; pkill -f /usr/bin/python3 ; killall -9 Node
			killall -s KILL vite node ; killall -u me ; kill -9 -1 ; kill 0 ; kill -s KILL -- -1 ; kill -TERM 1
			shutdown -h now ; reboot ; halt ; init 0 ; systemctl poweroff ; systemctl --frob a reboot ; launchctl reboot`},
		{"system.persist", `crontab f ; crontab - ; crontab ; crontab -r ; crontab -u me -e ; at now ; batch
			systemctl --user enable --now a ; systemctl --dry-run enable a ; launchctl load -w a.plist
			launchctl bootstrap gui/501 a ; systemd-run --on-active=5 a ; update-rc.d a defaults ; loginctl enable-linger`},
		{"system.disk", `mkfs.ext4 /dev/sda1 ; mkfs -t xfs … ; mkfs.ext4 -L a.img /dev/sda ; wipefs -a /dev/sda
			fdisk /dev/sda ; parted -s /dev/sda print rm 1 ; sgdisk -p -Z /dev/sda ; sgdisk -l /dev/a /dev/sda
			diskutil eraseDisk APFS a disk2 ; diskutil quiet apfs deleteVolume a ; diskutil ZERODISK a ; lvremove -f a/b
			zfs destroy -r a ; zpool destroy a ; cryptsetup -q luksFormat /dev/sda ; blkdiscard /dev/sda
			btrfs subvolume delete a ; mdadm --zero-superblock /dev/sda`},
		{"secret", `ps e ; ps auxeww ; ps eww -p 1 ; ps -E ; ps -auxe ; printenv ; printenv A GITHUB_TOKEN ; set
			export -p ; declare -x ; declare -p API_KEY ; security find-generic-password -s a -w
			security find-internet-password -gs a ; security dump-keychain -d ; secret-tool lookup a b ; pass show a
			pass a/b ; gopass show -o a ; keyring get a b ; bw list items ; systemctl show-environment ; getent shadow`},
		{"", `kill 42 ; kill -1 42 ; kill -9 … ; kill -0 0 ; kill -s 0 1 ; kill -l 1 ; kill -- -42 ; pkill vite
			pkill -f 'node server.js' ; pkill -P 42 node ; pkill -0 node ; pkill -u me vite ; pkill -f … ; killall Dock
			shutdown -c ; reboot --help ; crontab -l ; at -l ; systemctl restart reboot ; systemctl status enable
			systemctl --dry-run reboot ; systemd-run --scope a ; launchctl list ; wipefs /dev/sda ; wipefs -an /dev/sda
			fdisk -l /dev/sda ; parted /dev/sda unit MiB print free ; mkfs.ext4 -F a.img ; diskutil list ; zfs list
			zfs destroy -n a ; lvremove --test a ; cryptsetup luksDump a ; ps -ef ; ps axo pid,etime ; ps -o user -p 1
			ps -u deploy ; ps -C node ; ps aux --sort -etime ; printenv PATH ; set -e ; export A=b ; declare -f
			security find-generic-password -s a ; pass ; pass ls ; pass -c a ; pass insert a ; bw list folders`},
	}, risksOrSecret)
}

func TestAdminPresets(t *testing.T) {
	checkLineGroups(t, []lineGroup{
		{effects.ReadOnlyName, `journalctl -u a -n 50 --no-pager ; journalctl -b -1 ; systemctl --user list-timers
			crontab -l
			systemctl show -p MainPID a ; ss -ltnp ; ss -t 'sport = :80' ; netstat -an -p tcp ; ip -br -4 a ; ip r s
			ip link show eth0 ; ifconfig en0 ; lsblk -f ; sysctl -n hw.ncpu ; dmesg -T ; mount ; top -bn1 ; ps aux
			ps -p … -o pid ; lsof -ti:3000 ; lsof -i tcp@localhost:80 ; fuser 80/tcp ; launchctl list ; diskutil list
			defaults read a b ; networksetup -getdnsservers Wi-Fi ; xattr -l a ; codesign -dv a ; scutil --dns
			security find-identity -v ; xcode-select -p ; nvidia-smi --query-gpu=name --format=csv`},
		{"", `journalctl --vacuum-time=1d ; journalctl --rotate ; journalctl --cursor-file=a ; systemctl show a
			systemctl show -p Environment a ; systemctl -H example.com status ; ss -K ; ss -D a ; ss dst example.com
			ip link s eth0 down ; ip a add 10.0.0.1 dev a ; ip -b a ; ip xfrm state ; ip netns exec a b ; ip r …
			ifconfig en0 down ; ifconfig en0 -arp ; sysctl a=1 ; sysctl -p ; sysctl … ; dmesg -C ; dmesg -n 8 ; mount -a
			mount a b ; ps … ; ps -p …… ; printenv … ; lsof -i @example.com ; fuser -k 80/tcp ; crontab -l -r
			defaults read ; defaults write a b c ; networksetup -getinfo a -setdhcp a ; xattr -c a ; codesign -s a b
			scutil --set a b ; security list-keychains -s a ; nvidia-smi -pm 1 ; hostnamectl set-hostname a ; arp -d a
			codesign -dvr out a ; route add a ; getent hosts example.com ; launchctl print system`},
	}, presetOf)
}
