package syntax

// Node is any part of a syntax tree. Every node is a pointer to one of the structs in this package.
type Node interface {
	// Source returns the part of the parsed text that the node was read from.
	Source() Span
}

// Span is a range of bytes in the parsed text. End is the first byte after it.
type Span struct{ Start, End int }

// Source returns s. Nodes implement [Node] by embedding a Span.
func (s Span) Source() Span { return s }

// In returns the text that s covers in src, which must be the text that was parsed.
func (s Span) In(src string) string { return src[s.Start:s.End] }

// Script is a whole text, the body of a function, or a script block: { param($a) Get-Item $a }.
// As an [Expr] it is a value, which runs only if something invokes it.
type Script struct {
	Span
	Params []*Param // from param(...), or from the parentheses after a function's name
	Stmts  []Stmt
}

// Param declares one parameter of a script: [string]$Path = '.'.
type Param struct {
	Span
	Types   []*Type
	Name    *Variable
	Default Expr // nil if there is none
}

// Block is the braced body of a statement such as if. Unlike a [Script] it is not a value, and has no scope.
type Block struct {
	Span
	Stmts []Stmt
}

// Stmt is a statement: [*Pipeline], [*Chain], [*Background], [*Assign], [*If], [*ForEach], [*For], [*While],
// [*Switch], [*Try], [*Function] or [*Flow].
type Stmt interface {
	Node
	stmtNode()
}

func (*Pipeline) stmtNode()   {}
func (*Chain) stmtNode()      {}
func (*Background) stmtNode() {}
func (*Assign) stmtNode()     {}
func (*If) stmtNode()         {}
func (*ForEach) stmtNode()    {}
func (*For) stmtNode()        {}
func (*While) stmtNode()      {}
func (*Switch) stmtNode()     {}
func (*Try) stmtNode()        {}
func (*Function) stmtNode()   {}
func (*Flow) stmtNode()       {}

// Pipeline is one or more stages joined by |. A lone command or expression is a pipeline of one stage.
type Pipeline struct {
	Span
	Stages []Stage // only the first can be an [*ExprStage]
}

// Chain is X && Y or X || Y. It groups to the left, so X is a [*Pipeline] or another [*Chain].
type Chain struct {
	Span
	Op string // "&&" or "||"
	X  Stmt
	Y  *Pipeline
}

// Background is a [*Pipeline] or a whole [*Chain] that is followed by &, and so runs as a job in another process.
// Its span does not include the &.
type Background struct {
	Span
	X Stmt
}

// Assign is an assignment: $a = git status.
type Assign struct {
	Span
	// Target is a [*Variable], an [*Index], a [*Member], a [*Cast] of a target, or a [*List] of targets.
	Target Expr
	Op     string // "=", "+=", "-=", "*=", "/=", "%=" or "??="
	Value  Stmt
}

// If is an if statement with its elseif and else parts.
type If struct {
	Span
	Clauses []*IfClause // the if, then each elseif
	Else    *Block      // nil if there is none
}

// IfClause is one condition of an [If], with the block that it guards.
type IfClause struct {
	Span
	Cond Stmt
	Body *Block
}

// ForEach is the statement foreach ($Var in In) Body. The cmdlet ForEach-Object is a [Command].
type ForEach struct {
	Span
	Var  *Variable
	In   Stmt
	Body *Block
}

// For is for (Init; Cond; Post) Body. Each of the first three may be nil.
type For struct {
	Span
	Init, Cond, Post Stmt
	Body             *Block
}

// While is while (Cond) Body, do Body while (Cond), or do Body until (Cond).
type While struct {
	Span
	Do    bool // the body runs before the first test
	Until bool // the loop ends when Cond is true
	Cond  Stmt
	Body  *Block
}

// Switch is switch -Flags (Value) { Clauses }. The form that reads a file, switch -File, is not parsed.
type Switch struct {
	Span
	Flags   []string // any of "regex", "wildcard", "exact" and "casesensitive"
	Value   Stmt
	Clauses []*SwitchClause
}

// SwitchClause is one pattern of a [Switch], with its block. More than one clause may run for a value.
type SwitchClause struct {
	Span
	Pattern Expr // nil for default; a [*Script] is run as a test
	Body    *Block
}

// Try is a try statement. It has a catch, a finally or both.
type Try struct {
	Span
	Body    *Block
	Catches []*Catch
	Finally *Block // nil if there is none
}

// Catch is one catch clause of a [Try].
type Catch struct {
	Span
	Types []*Type // empty if it catches everything
	Body  *Block
}

// Function defines a function or a filter.
type Function struct {
	Span
	Name   string // as written, with any scope: "global:f"
	Filter bool   // the body runs once for each input
	Body   *Script
}

// Flow is a statement that leaves its block.
type Flow struct {
	Span
	Keyword string // "return", "exit", "throw", "break" or "continue"
	Value   Stmt   // nil if there is none; always nil for break and continue, since labels are not parsed
}

// Stage is one part of a [Pipeline]: a [*Command] or an [*ExprStage].
type Stage interface {
	Node
	stageNode()
}

func (*Command) stageNode()   {}
func (*ExprStage) stageNode() {}

// Command calls a cmdlet, a function, a script or a program.
type Command struct {
	Span
	Op string // "&" or "." if the command starts with that operator, and otherwise empty
	// Name is a [*String] if Op is empty. After an operator it can be any expression.
	Name Expr
	// Args holds the arguments in order. Only here can a [*Parameter], a [*Splat] or a [*StopParsing] appear.
	Args      []Expr
	Redirects []*Redirect
}

// ExprStage is an expression at the start of a pipeline: the first stage of 1..3 | Sort-Object.
type ExprStage struct {
	Span
	X         Expr
	Redirects []*Redirect
}

// Redirect sends a stream to a file (2>> log), or merges it into the output (2>&1).
type Redirect struct {
	Span
	Stream byte // '1' to '6', or '*' for all of them; a plain > has '1'
	Append bool
	Target Expr // nil for a merge
}
