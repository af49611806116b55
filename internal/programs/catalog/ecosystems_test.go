package catalog

import (
	"testing"

	"permhook/internal/effects"
)

// toolCases group commands as [serviceCases] do.
var toolCases = []struct{ want, lines string }{
	{effects.ReadOnlyName, `
		brew info --json=v2 python@3.12
		brew search /^py/
		brew --prefix
		brew --prefix openssl@3
		brew services list
		brew tap
		brew install --help
		apt list --installed
		apt-cache policy git
		dpkg -S /usr/bin/git
		dpkg-query -W -f '${Version}' git
		dnf -q provides /usr/bin/git
		rpm -qa
		rpm -qf /usr/bin/git
		pacman -Qi git
		pacman -Ss git
		apk info -L git
		conda env list
		conda list -n work numpy
		gem list --local rails
		nix profile list
		php -l a.php
		php -v
		dotnet --list-sdks
		pdfinfo -f 1 a.pdf
		pdftotext -layout a.pdf -
		pdfimages -list a.pdf
		qpdf --show-npages a.pdf
		exiftool -s -Title -EXIF:all -d %Y a.jpg
		ffprobe -v error -show_entries format=duration -of json a.mp4
		mediainfo --Output=JSON a.mp4
		xmllint --noout a.xml
		csvgrep -c 1 -r a a.csv
		man 3 printf
		kill -0 123
		openssl x509 -noout -dates -in a.crt`},
	{effects.DevName, `
		brew bundle check
		nix flake check --no-build
		nix build .#app
		nix fmt -- flake.nix
		bundle outdated
		bundle exec rails test test/a_test.rb:3
		rake rubocop spec
		rails routes -g users
		composer show -D
		composer test
		composer run lint
		composer --version
		php artisan test --filter A --parallel
		php -d memory_limit=1G vendor/bin/phpstan analyse src
		mvn -q -pl api -am -Dtest=A clean verify
		mvn dependency:tree
		gradlew :app:dependencies --configuration runtimeClasspath
		sbt clean core/test 'testOnly *ASpec'
		ktlint -F src
		dotnet test tests/Db.Tests -c Release --filter Name=a --logger console;verbosity=detailed
		dotnet format --verify-no-changes
		dotnet --version
		identify -format %w a.png
		pandoc a.docx -t plain`},
	{"publish", `
		gem push a.gem
		rake build release
		mvn deploy:deploy-file
		mvn compile jib:build
		gradle :lib:publishToSonatype
		sbt 'clean; +core/publishSigned'
		dotnet nuget push a.nupkg`},
	{"data.destroy", `
		gradlew flywayClean
		mvn flyway:clean
		rails test:all db:drop`},
	{"system.persist", "brew services start redis"},
	{"secret", `
		php -i
		composer config -g github-oauth.github.com
		dotnet user-secrets list`},
	{"", `
		brew info ./a.rb
		brew info A.RB
		brew info a/b/c
		brew info …
		brew info --github a
		brew --prefix a.rb
		brew --cache a install b
		brew tap a/b
		brew frob --help
		apt -o APT::Update::Pre-Invoke::=a list
		apt install a
		dpkg -l --pre-invoke=a
		dpkg -i a.deb
		dnf info https://example.com/a.rpm
		rpm -iq a
		rpm -q a.rpm
		rpm -q '%(a)'
		rpm -q --qf a b
		pacman -S git
		pacman -Sys git
		pacman -Qp https://example.com/a
		apk search -X https://example.com a
		micromamba list -p env
		conda search -c https://example.com a
		gem search -s https://example.com a
		nix build github:a/b
		nix eval --impure --expr a
		nix fmt -- --config-file a
		rake -e a test
		rails test -e production
		rails test RAILS_ENV=production
		rails test:all deploy
		rails console
		composer install
		composer deploy
		composer exec a
		php -l -d a=b a.php
		php -d auto_prepend_file=a artisan test
		php /tmp/artisan test
		php vendor/bin/../../a/phpunit
		php artisan tinker
		php artisan test --env=production
		mvn exec:exec
		mvn test -DargLine=-javaagent:a
		gradle -I a.gradle test
		gradle -m publish
		sbt 'test; eval a'
		sbt 'test a'
		ktlint installGitPreCommitHook
		dotnet build -p:PreBuildEvent=a
		dotnet build /p:PreBuildEvent=a
		dotnet build -c Release;PreBuildEvent=a
		dotnet test --logger trx;LogFileName=../a
		dotnet publish
		pdfinfo https://example.com/a.pdf
		pdftotext a.pdf
		qpdf --check @a
		qpdf --json a.pdf b.json
		exiftool -if a b.jpg
		exiftool -IF a b.jpg
		exiftool -p a b.jpg
		exiftool -W! a b.jpg
		exiftool -config a b.jpg
		exiftool -delete_original! a
		exiftool −o a b.jpg
		exiftool 'a|'
		ffprobe tcp:example.com:80
		ffprobe -f lavfi a
		ffprobe -report a.mp4
		identify msl:a
		mediainfo --Inform=file://a b.mp4
		pandoc -F a b.md
		pandoc https://example.com
		xmllint --noent a.xml
		man ./a.1
		kill -0 -s KILL 123
		kill -0 ……
		openssl x509 -engine a -in b`},
}

func TestToolPresetsAndRisks(t *testing.T) { checkOutcomes(t, toolCases) }

func TestToolFiles(t *testing.T) {
	for _, test := range []struct{ line, want string }{
		{"pdftotext d/a.pdf", "read d/a.pdf; edit d/a.txt"},
		{"pdftotext -bbox a.pdf", "read a.pdf; edit a.html"},
		{"pdftotext -f 2 a.pdf b", "read a.pdf; edit b"},
		{"pdftoppm -png a.pdf d/page", "read a.pdf; edit d/?"},
		{"qpdf a.pdf b.pdf", "may a.pdf; may b.pdf; read a.pdf; edit b.pdf"},
		{"qpdf --replace-input a.pdf", "may a.pdf; read a.pdf; edit a.pdf"},
		{"exiftool -all= a.jpg", "read a.jpg/**; edit a.jpg/**"},
		{"ffmpeg -i a.mp4 -c copy b.mkv", "may a.mp4; edit b.mkv"},
		{"mediainfo --LogFile=b a", "edit b; read a"},
		{"pandoc a.md -o b.html", "edit b.html; read a.md"},
		{"xmllint --output b a", "edit b; read a"},
		{"phpunit --testdox --log-junit a", "edit a"},
		{"dotnet format src/a.csproj", "list src/a.csproj; edit src/** only [*.cs *.vb]"},
	} {
		if got := showEffects(describeLine(test.line)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.line, got, test.want)
		}
	}
}
