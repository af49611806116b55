package inline

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// An action is what a well-known function does with its arguments.
type action uint8

const (
	noAction action = iota

	// These touch files.
	opens       // a path, in a mode
	opensHandle // Perl's open, which takes a handle first
	reads
	readsEnvFile // .env, unless it is given another
	writes
	setsTime
	makesDir
	removes
	removesTree
	removesByOption // a tree, if its option recursive is set
	moves
	copies
	copiesTree

	// These run a command, which is shell text or a list of words.
	runs
	runsWords // which are its arguments, one by one
	captures  // what it prints
	spawns    // a program, and then a list of its arguments

	changesDir
	prints

	// These only give a value.
	passesOn // its argument, in another form
	parses   // text, as JSON
	readsInput
	imports
	getsVariable
	getsHome
	getsHomePath
	getsDir
	getsDirPath
	expandsHome
	joins
	resolves // as joins, but an absolute part starts anew
	makesPath
	makesTemporary
	globs // the paths that a pattern matches, or all in a directory
)

// A function is a row of the table of well-known functions.
type function struct {
	language effects.Language
	does     action
	// names is space-separated. JavaScript's are without the Sync at their end.
	names string
}

var functions = []function{
	{effects.Python, opens, "open io.open codecs.open gzip.open builtins.open Path.open"},
	{effects.Python, reads, "Path.read_text Path.read_bytes fileinput.input numpy.load numpy.loadtxt"},
	{effects.Python, reads, "pandas.read_csv pandas.read_table pandas.read_json pandas.read_excel pandas.read_parquet"},
	{effects.Python, readsEnvFile, "dotenv.dotenv_values"},
	{effects.Python, writes, "Path.write_text Path.write_bytes os.truncate"},
	{effects.Python, setsTime, "Path.touch"},
	{effects.Python, makesDir, "os.mkdir os.makedirs Path.mkdir"},
	{effects.Python, removes, "os.remove os.unlink os.rmdir Path.unlink Path.rmdir"},
	{effects.Python, removesTree, "shutil.rmtree"},
	{effects.Python, moves, "os.rename os.renames os.replace shutil.move Path.rename Path.replace"},
	{effects.Python, copies, "shutil.copy shutil.copy2 shutil.copyfile"},
	{effects.Python, copiesTree, "shutil.copytree"},
	{effects.Python, runs, "os.system subprocess.run subprocess.call subprocess.check_call subprocess.Popen"},
	{effects.Python, runs, "pty.spawn asyncio.create_subprocess_shell"},
	{effects.Python, runsWords, "asyncio.create_subprocess_exec"},
	{effects.Python, captures, "os.popen subprocess.check_output subprocess.getoutput subprocess.getstatusoutput"},
	{effects.Python, changesDir, "os.chdir"},
	{effects.Python, prints, "print pprint.pprint pprint.pp sys.stdout.write sys.stderr.write"},
	{effects.Python, passesOn, "str repr dict json.dumps os.fspath shlex.split str.split Path.resolve Path.absolute"},
	{effects.Python, passesOn, "os.path.abspath os.path.realpath os.path.normpath"},
	{effects.Python, passesOn, "sqlalchemy.text text"},
	{effects.Python, parses, "json.load json.loads yaml.safe_load"},
	{effects.Python, readsInput, "input"},
	{effects.Python, imports, "__import__ importlib.import_module"},
	{effects.Python, getsVariable, "os.getenv getenv"},
	{effects.Python, getsHomePath, "pathlib.Path.home"},
	{effects.Python, getsDir, "os.getcwd"},
	{effects.Python, getsDirPath, "pathlib.Path.cwd"},
	{effects.Python, expandsHome, "os.path.expanduser Path.expanduser"},
	{effects.Python, resolves, "os.path.join"},
	{effects.Python, makesPath, "pathlib.Path pathlib.PosixPath Path.joinpath"},
	{effects.Python, makesTemporary, "tempfile.mkdtemp tempfile.mktemp tempfile.TemporaryDirectory"},
	{effects.Python, globs, "glob.glob glob.iglob Path.glob Path.iterdir"},

	{effects.JavaScript, opens, "fs.open"},
	{effects.JavaScript, reads, "fs.readFile fs.createReadStream fs.readJson Deno.readTextFile Deno.readFile Bun.file"},
	{effects.JavaScript, writes, "fs.writeFile fs.appendFile fs.createWriteStream fs.truncate"},
	{effects.JavaScript, writes, "fs.writeJson fs.outputFile Deno.writeTextFile Deno.writeFile Bun.write"},
	{effects.JavaScript, makesDir, "fs.mkdir Deno.mkdir"},
	{effects.JavaScript, removes, "fs.unlink"},
	{effects.JavaScript, removesTree, "fs.remove fs.emptyDir rimraf.sync rimraf.rimraf"},
	{effects.JavaScript, removesByOption, "fs.rm fs.rmdir Deno.remove"},
	{effects.JavaScript, moves, "fs.rename fs.move Deno.rename"},
	{effects.JavaScript, copies, "fs.copyFile Deno.copyFile"},
	{effects.JavaScript, copiesTree, "fs.cp fs.copy"},
	{effects.JavaScript, runs, "Bun.$ bun.$ zx.$"},
	{effects.JavaScript, captures, "child_process.exec"},
	{effects.JavaScript, spawns, "child_process.spawn child_process.execFile Bun.spawn"},
	{effects.JavaScript, changesDir, "process.chdir Deno.chdir"},
	{effects.JavaScript, prints, "console.log console.error console.warn console.info console.dir console.table"},
	{effects.JavaScript, prints, "process.stdout.write process.stderr.write"},
	{effects.JavaScript, passesOn, "String JSON.stringify Object.entries Object.values util.promisify path.normalize"},
	{effects.JavaScript, parses, "JSON.parse"},
	{effects.JavaScript, imports, "require import"},
	{effects.JavaScript, getsVariable, "getenv"},
	{effects.JavaScript, getsHome, "os.homedir"},
	{effects.JavaScript, getsDir, "process.cwd"},
	{effects.JavaScript, makesTemporary, "fs.mkdtemp Deno.makeTempDir Deno.makeTempFile"},
	{effects.JavaScript, joins, "path.join"},
	{effects.JavaScript, resolves, "path.resolve"},

	{effects.Ruby, opens, "open File.open File.new Path.open"},
	{effects.Ruby, reads, "File.read File.binread File.readlines File.foreach IO.read IO.readlines IO.foreach"},
	{effects.Ruby, reads, "YAML.load_file JSON.load_file Path.read Path.readlines"},
	{effects.Ruby, writes, "File.write File.binwrite File.truncate IO.write Path.write"},
	{effects.Ruby, setsTime, "FileUtils.touch"},
	{effects.Ruby, makesDir, "Dir.mkdir FileUtils.mkdir FileUtils.mkdir_p"},
	{effects.Ruby, removes, "File.delete File.unlink Dir.rmdir FileUtils.rm FileUtils.rm_f Path.delete Path.unlink"},
	{effects.Ruby, removesTree, "FileUtils.rm_r FileUtils.rm_rf FileUtils.rmtree FileUtils.remove_dir Path.rmtree"},
	{effects.Ruby, removesTree, "FileUtils.remove_entry FileUtils.remove_entry_secure"},
	{effects.Ruby, moves, "File.rename FileUtils.mv FileUtils.move"},
	{effects.Ruby, copies, "FileUtils.cp FileUtils.copy"},
	{effects.Ruby, copiesTree, "FileUtils.cp_r"},
	{effects.Ruby, runs, "system exec spawn Kernel.system Process.spawn"},
	{effects.Ruby, captures, backquote + " IO.popen Open3.capture2 Open3.capture2e Open3.capture3 Open3.popen3"},
	{effects.Ruby, changesDir, "Dir.chdir FileUtils.cd"},
	{effects.Ruby, prints, "puts print p pp warn $stdout.puts STDOUT.puts"},
	{effects.Ruby, passesOn, "URI URI.parse JSON.generate JSON.dump"},
	{effects.Ruby, parses, "JSON.parse"},
	{effects.Ruby, getsVariable, "getenv"},
	{effects.Ruby, getsHome, "Dir.home"},
	{effects.Ruby, getsDir, "Dir.pwd"},
	{effects.Ruby, expandsHome, "File.expand_path"},
	{effects.Ruby, makesTemporary, "Dir.mktmpdir"},
	{effects.Ruby, joins, "File.join"},
	{effects.Ruby, makesPath, "Pathname Pathname.new"},

	{effects.Perl, opensHandle, "open"},
	{effects.Perl, reads, "read_file read_text File.Slurp.read_file"},
	{effects.Perl, writes, "write_file write_text File.Slurp.write_file truncate"},
	{effects.Perl, makesDir, "mkdir make_path mkpath"},
	{effects.Perl, removes, "unlink rmdir"},
	{effects.Perl, removesTree, "rmtree remove_tree File.Path.rmtree File.Path.remove_tree"},
	{effects.Perl, moves, "rename move File.Copy.move"},
	{effects.Perl, copies, "copy File.Copy.copy"},
	{effects.Perl, runs, "system exec"},
	{effects.Perl, captures, backquote + " readpipe"},
	{effects.Perl, changesDir, "chdir"},
	{effects.Perl, prints, "print say"},
	{effects.Perl, passesOn, "Dumper"},
	{effects.Perl, expandsHome, "glob"},

	{effects.PHP, opens, "fopen"},
	{effects.PHP, reads, "file_get_contents file readfile parse_ini_file"},
	{effects.PHP, writes, "file_put_contents"},
	{effects.PHP, makesDir, "mkdir"},
	{effects.PHP, removes, "unlink rmdir"},
	{effects.PHP, moves, "rename"},
	{effects.PHP, copies, "copy"},
	{effects.PHP, runs, "system passthru"},
	{effects.PHP, captures, backquote + " exec shell_exec popen"},
	{effects.PHP, changesDir, "chdir"},
}

func (r *reader) actionOf(name string) action {
	name = strings.TrimSuffix(name, "Sync")
	for _, f := range functions {
		if f.language == r.Language && strings.Contains(f.names, name) && wordlist.Among(name, f.names) {
			return f.does
		}
	}
	return noAction
}

// functionsOf returns the short names of a module's well-known functions.
func (r *reader) functionsOf(module string) (names []string) {
	for _, f := range functions {
		for name := range strings.FieldsSeq(f.names) {
			if rest, inModule := strings.CutPrefix(name, module+"."); inModule && f.language == r.Language {
				short, _, _ := strings.Cut(rest, ".")
				names = append(names, short)
			}
		}
	}
	return names
}
