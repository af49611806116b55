package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const downloader = trait.ArgumentsMatter | trait.TakesAddresses

// networkPrograms contact the hosts that their arguments name, so read-only has none of them.
var networkPrograms = []program{
	{
		Names: "curl", Operands: "text...", Traits: downloader, Hook: curlWithUploads,
		HookRisks: risk.GuessDestroy | risk.Publish,
		Options: `-o,--output= -O,--remote-name --remote-name-all -J,--remote-header-name --output-dir= --create-dirs
			-D,--dump-header=:out -c,--cookie-jar=:out --trace=:out --trace-ascii=:out --stderr=:out --libcurl=:out
			--ssl --ssl-sessions=:edit --no-clobber --next --proto-default= --etag-save=:out --hsts=:edit
			--alt-svc=:edit -K,--config=:read -T,--upload-file= -d,--data=:data --data-ascii=:data --data-binary=:data
			--json=:data --data-raw= --data-urlencode= --url-query= --variable= -F,--form= --form-string=
			-H,--header=:data --proxy-header=:data -w,--write-out=:data -b,--cookie=:may --netrc-file=:read
			--etag-compare=:read --cacert=:list -E,--cert=:list --key=:list --capath=:list --url= -X,--request=
			-A,--user-agent= -e,--referer= -x,--proxy=:url --preproxy=:url --socks4=:url
			--socks5=:url --socks5-hostname=:url --doh-url=:url --noproxy= -m,--max-time= --connect-timeout= --retry=
			--retry-delay= --retry-max-time= --retry-connrefused --retry-all-errors --max-redirs= --max-filesize=
			--limit-rate= -r,--range= -C,--continue-at= -z,--time-cond= -Y,--speed-limit= -y,--speed-time= -Q,--quote=
			-P,--ftp-port= -t,--telnet-option= --resolve= --connect-to= --interface= --unix-socket= --proto=
			--oauth2-bearer=:credential --aws-sigv4= -s,--silent -S,--show-error -f,--fail --fail-with-body
			-u,--user=:credential -U,--proxy-user=:credential -L,--location
			-k,--insecure -i,--include,--show-headers -I,--head -G,--get -v,--verbose -g,--globoff -n,--netrc
			-N,--no-buffer -#,--progress-bar --no-progress-meter --compressed --http1.1 --http2 -4,--ipv4 -6,--ipv6 -q
			-V,--version:alone`,
		More: &more{
			Forms: []programs.Form{
				{Preset: effects.Dev, Arguments: "http://localhost*"},
			},
			Login: &netrcLogin,
		},
	},
	{
		Names: "wget", Operands: "url...", Traits: downloader, Hook: wget, HookRisks: risk.GuessDestroy | risk.Publish,
		Options: `-O,--output-document=:out -o,--output-file=:out -a,--append-output=:edit -P,--directory-prefix=
			-i,--input-file=:read --post-file=:read --body-file=:read --load-cookies=:read --save-cookies=:edit
			--config=:read --hsts --hsts-file=:edit --warc-file= --warc-tempdir=:edit:below --warc-dedup=:read
			--rejected-log=:edit --use-askpass=:program -e,--execute= --post-data= --body-data= --method= --header=
			-U,--user-agent= --user= --password= --referer= -t,--tries= -T,--timeout= -w,--wait= -l,--level=
			-A,--accept= -R,--reject= -D,--domains= -I= -X= -B,--base=:url -Q= --limit-rate= --progress= -q,--quiet
			-v,--verbose -nv,--no-verbose -nc,--no-clobber -nd,--no-directories -nH,--no-host-directories
			-np,--no-parent -c,--continue -N,--timestamping -S,--server-response -r,--recursive -m,--mirror
			-p,--page-requisites -b,--background --spider --show-progress --no-check-certificate --content-disposition
			-V,--version:alone`,
		More: &more{Login: &netrcLogin},
	},
	{
		Names: "http https xh xhs", Operands: "text...", Traits: downloader, Hook: httpie, HookRisks: risk.GuessDestroy,
		Options: `-o,--output=:out -d,--download -a,--auth=:credential -A,--auth-type= -p,--print=
			-s,--style= --pretty= --raw=
			--session=:may --session-read-only=:may --proxy= --timeout= --verify= --cert=:list --cert-key=:list
			--max-redirects= --default-scheme= -j,--json -f,--form -F,--follow -b,--body -h,--headers -v,--verbose
			-I,--ignore-stdin --check-status`,
	},
	{
		Names: "nc ncat netcat", Operands: "text...", Traits: trait.ArgumentsMatter, Prints: effects.Download,
		Options: "-e,--exec=:shell --sh-exec=:shell -o,--output=:edit -p= -s= -w= -i= -q= -x= -X=",
	},
	{Names: "ping dig host nslookup traceroute whois", Operands: "text..."},
}
