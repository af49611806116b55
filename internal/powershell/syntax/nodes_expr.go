package syntax

// Expr is an expression or a command's argument: [*String], [*Expandable], [*Number], [*Variable], [*List], [*Paren],
// [*SubExpr], [*Hash], [*Script], [*Type], [*Cast], [*Unary], [*Binary], [*Ternary], [*Index], [*Member] or [*Call].
// An argument can also be a [*Parameter], a [*Splat] or a [*StopParsing].
type Expr interface {
	Node
	exprNode()
}

func (*String) exprNode()      {}
func (*Expandable) exprNode()  {}
func (*Number) exprNode()      {}
func (*Variable) exprNode()    {}
func (*List) exprNode()        {}
func (*Paren) exprNode()       {}
func (*SubExpr) exprNode()     {}
func (*Hash) exprNode()        {}
func (*Script) exprNode()      {}
func (*Type) exprNode()        {}
func (*Cast) exprNode()        {}
func (*Unary) exprNode()       {}
func (*Binary) exprNode()      {}
func (*Ternary) exprNode()     {}
func (*Index) exprNode()       {}
func (*Member) exprNode()      {}
func (*Call) exprNode()        {}
func (*Parameter) exprNode()   {}
func (*Splat) exprNode()       {}
func (*StopParsing) exprNode() {}

// Quote says how a string was written.
type Quote uint8

// The ways to write a string. Curly quotes count as their straight forms.
const (
	Bare       Quote = iota // a word that does not start with a quote, though it may hold some: a'b c'
	Single                  // 'text'
	Double                  // "text"
	SingleHere              // @'...'@
	DoubleHere              // @"..."@
)

// String is text with nothing to expand.
type String struct {
	Span
	Value string // without its quotes, and with escapes replaced
	Quote Quote
}

// Expandable is text that holds variables or subexpressions: "a $b $(c)", or the bare word $HOME/x.
type Expandable struct {
	Span
	Parts []Expr // each is a [*String], a [*Variable] or a [*SubExpr]
	Quote Quote  // [Bare], [Double] or [DoubleHere]
}

// Number is a numeric literal: 5, -1.5, 0x10 or 2kb. As an argument, a program receives Text. A cmdlet receives the
// value, though a parameter that takes a string is usually given Text too.
// An argument that overflows its type, such as 300y, is a Number here but a plain word to PowerShell.
type Number struct {
	Span
	Text string // as written
}

// Variable is $name, ${name} or $prefix:name. The names of $_, $?, $$ and $^ are "_", "?", "$" and "^".
type Variable struct {
	Span
	// Prefix is the scope or drive before the first colon, in lower case: "env", "script", or "c" in ${C:\file}.
	Prefix string
	Name   string // in the case that was written
}

// List is values joined by commas: a, b. With a leading comma, as in ,$a, it has one element.
type List struct {
	Span
	Elems []Expr
}

// Paren is a statement in parentheses: a [*Pipeline], a [*Chain], a [*Background] or an [*Assign].
type Paren struct {
	Span
	X Stmt
}

// SubExpr is $(Stmts) or @(Stmts).
type SubExpr struct {
	Span
	Array bool // it starts with @
	Stmts []Stmt
}

// Hash is a hash table: @{ a = 1; b = 2 }.
type Hash struct {
	Span
	Entries []*HashEntry
}

// HashEntry is one key of a [Hash], with its value.
type HashEntry struct {
	Span
	Key   Expr
	Value Stmt
}

// Type is a type in brackets: [IO.File].
type Type struct {
	Span
	Name string // as written, without the outer brackets and spaces: "string[]", "List[int]"
}

// Cast converts a value: [int]$a. A cast can call a constructor, so [IO.StreamWriter]'f' creates a file.
type Cast struct {
	Span
	Type *Type
	X    Expr
}

// Unary is an operator with one operand.
type Unary struct {
	Span
	Op   string // "!", "-not", "-bnot", "-", "+", "++", "--", "-join" or "-split"
	Post bool   // the operator follows its operand: $i++
	X    Expr
}

// Binary is an operator with two operands.
type Binary struct {
	Span
	Op   string // in lower case and with a plain dash: "+", "..", "??", "-eq", "-creplace", "-f", "-as"
	X, Y Expr
}

// Ternary is Cond ? Then : Else.
type Ternary struct {
	Span
	Cond, Then, Else Expr
}

// Index is X[Index] or X?[Index].
type Index struct {
	Span
	X, Index Expr
}

// Member is a property: X.Name, X?.Name or X::Name.
type Member struct {
	Span
	X      Expr
	Name   Expr // a [*String], unless it is computed, as in $a.$b
	Static bool // it is written with ::
}

// Call calls a method: $a.Trim('x') or [Math]::Min(1, 2). In $a.Where{ $_ }, the script block is the only argument.
type Call struct {
	Span
	Method *Member
	Args   []Expr
}

// Parameter is an argument that starts with an unquoted dash: -Force, or -Path:value. A word that starts with two
// dashes, such as --force, is a [String]. So is every word after the parameter --, whose Name is "-".
type Parameter struct {
	Span
	Text  string // as written, with its dash, which may be a long one, and with its colon: "-Path:"
	Name  string // without the dash and the colon: "Path"
	Value Expr   // what follows the colon, or nil if there is no colon
	// Spaced reports whether there is space after the colon. A program then receives two arguments and not one.
	Spaced bool
}

// Splat passes the contents of a variable as arguments: @args.
type Splat struct {
	Span
	Var *Variable
}

// StopParsing is --% with the rest of its line, up to a pipe or &&. It is always a command's last argument.
type StopParsing struct {
	Span
	Text string // what follows --%, as written
}
