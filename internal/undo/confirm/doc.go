// Package confirm holds one test, which confirms on real programs that nothing is lost. It generates repositories and
// destructive lines, gives each line to the hook, runs it, runs permhook undo, and compares the files.
package confirm
