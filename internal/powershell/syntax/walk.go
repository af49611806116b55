package syntax

import "fmt"

// Walk calls f for node, and then, if f returns true, walks each of the nodes directly under it. A nil node is
// skipped. The [*String] parts of an [Expandable] are visited too.
func Walk(node Node, f func(Node) bool) {
	if node == nil || !f(node) {
		return
	}
	w := visitor(f)
	if !w.underStatement(node) && !w.underExpression(node) {
		panic(fmt.Sprintf("syntax.Walk: unexpected node %T", node))
	}
}

type visitor func(Node) bool

func (w visitor) walk(nodes ...Node) { walkAll(w, nodes) }

func walkAll[N Node](w visitor, nodes []N) {
	for _, node := range nodes {
		Walk(node, w)
	}
}

// walkOptional walks a block that may be nil.
func (w visitor) walkOptional(block *Block) {
	if block != nil {
		w.walk(block)
	}
}

// underStatement walks the children of a statement or of a part of one. It reports whether node is either.
func (w visitor) underStatement(node Node) bool {
	switch n := node.(type) {
	case *Block:
		walkAll(w, n.Stmts)
	case *Pipeline:
		walkAll(w, n.Stages)
	case *Chain:
		w.walk(n.X, n.Y)
	case *Background:
		w.walk(n.X)
	case *Assign:
		w.walk(n.Target, n.Value)
	case *If:
		walkAll(w, n.Clauses)
		w.walkOptional(n.Else)
	case *IfClause:
		w.walk(n.Cond, n.Body)
	case *ForEach:
		w.walk(n.Var, n.In, n.Body)
	case *For:
		w.walk(n.Init, n.Cond, n.Post, n.Body)
	case *While:
		w.walk(n.Cond, n.Body)
	case *Switch:
		w.walk(n.Value)
		walkAll(w, n.Clauses)
	case *SwitchClause:
		w.walk(n.Pattern, n.Body)
	case *Try:
		w.walk(n.Body)
		walkAll(w, n.Catches)
		w.walkOptional(n.Finally)
	case *Catch:
		walkAll(w, n.Types)
		w.walk(n.Body)
	case *Function:
		w.walk(n.Body)
	case *Flow:
		w.walk(n.Value)
	case *Command:
		w.walk(n.Name)
		walkAll(w, n.Args)
		walkAll(w, n.Redirects)
	case *ExprStage:
		w.walk(n.X)
		walkAll(w, n.Redirects)
	case *Redirect:
		w.walk(n.Target)
	default:
		return false
	}
	return true
}

// underExpression walks the children of an expression or of a part of one. It reports whether node is either.
func (w visitor) underExpression(node Node) bool {
	switch n := node.(type) {
	case *String, *Number, *Variable, *Type, *StopParsing:
	case *Script:
		walkAll(w, n.Params)
		walkAll(w, n.Stmts)
	case *Param:
		walkAll(w, n.Types)
		w.walk(n.Name, n.Default)
	case *Expandable:
		walkAll(w, n.Parts)
	case *List:
		walkAll(w, n.Elems)
	case *Paren:
		w.walk(n.X)
	case *SubExpr:
		walkAll(w, n.Stmts)
	case *Hash:
		walkAll(w, n.Entries)
	case *HashEntry:
		w.walk(n.Key, n.Value)
	case *Cast:
		w.walk(n.Type, n.X)
	case *Unary:
		w.walk(n.X)
	case *Binary:
		w.walk(n.X, n.Y)
	case *Ternary:
		w.walk(n.Cond, n.Then, n.Else)
	case *Index:
		w.walk(n.X, n.Index)
	case *Member:
		w.walk(n.X, n.Name)
	case *Call:
		w.walk(n.Method)
		walkAll(w, n.Args)
	case *Parameter:
		w.walk(n.Value)
	case *Splat:
		w.walk(n.Var)
	default:
		return false
	}
	return true
}
