package syntax_test

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"permhook/internal/powershell/syntax"
)

// A fact describes one node in PowerShell's terms. Since each has a span, a set of facts fixes the shape of a tree.
type fact struct {
	kind       string // the class in PowerShell, without "Ast"
	start, end int    // in UTF-16 units
	detail     string
}

// visit calls f for n and every node under it, with each node's parent.
func visit(n, parent syntax.Node, f func(n, parent syntax.Node)) {
	f(n, parent)
	syntax.Walk(n, func(child syntax.Node) bool {
		if child != n {
			visit(child, n, f)
		}
		return child == n
	})
}

// theirFacts reads the answer of testdata/facts.ps1, and drops the nodes that only wrap others.
func theirFacts(answer string) []fact {
	var facts []fact
	for line := range strings.SplitSeq(answer, "\ue000") {
		fields := strings.SplitN(line, " ", 4)
		f := fact{kind: strings.TrimSuffix(fields[0], "Ast"), detail: fields[3]}
		f.start, _ = strconv.Atoi(fields[1])
		f.end, _ = strconv.Atoi(fields[2])
		switch f.kind {
		case "ScriptBlock", "NamedBlock", "StatementBlock", "ParamBlock", "CommandExpression":
			continue
		case "AssignmentStatement", "BinaryExpression":
			f.detail = strings.ToLower(strings.NewReplacer("–", "-", "—", "-", "―", "-").Replace(f.detail))
		case "VariableExpression":
			f.detail = strings.ToLower(f.detail) // .NET's own idea of case depends on the system
		case "TypeConstraint":
			f.kind = "TypeExpression"
		}
		facts = append(facts, f)
	}
	return facts
}

// A describer turns our tree into facts.
type describer struct {
	src   string
	facts []fact
}

func ourFacts(src string, script *syntax.Script) []fact {
	d := describer{src: src}
	visit(script, nil, func(n, parent syntax.Node) {
		d.statement(n, parent)
		d.command(n)
		d.value(n, parent)
		d.operation(n, parent)
	})
	return d.facts
}

func (d *describer) add(kind string, n syntax.Node, details ...any) {
	units := func(offset int) int { return len(utf16.Encode([]rune(d.src[:offset]))) }
	for i, detail := range details {
		if b, ok := detail.(bool); ok {
			details[i] = choose(b, "True", "False")
		}
	}
	detail := strings.TrimSuffix(fmt.Sprintln(details...), "\n")
	d.facts = append(d.facts, fact{kind, units(n.Source().Start), units(n.Source().End), detail})
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func is[T syntax.Node](n syntax.Node) bool {
	_, ok := n.(T)
	return ok
}

func (d *describer) statement(n, parent syntax.Node) {
	switch n := n.(type) {
	case *syntax.Pipeline:
		d.add("Pipeline", n, len(n.Stages), is[*syntax.Background](parent))
	case *syntax.Chain:
		d.add("PipelineChain", n, choose(n.Op == "&&", "AndAnd", "OrOr"), is[*syntax.Background](parent))
	case *syntax.Assign:
		d.add("AssignmentStatement", n, n.Op)
	case *syntax.If, *syntax.ForEach, *syntax.For, *syntax.Switch, *syntax.Try:
		d.add(reflect.TypeOf(n).Elem().Name()+"Statement", n)
	case *syntax.While:
		d.add(choose(n.Do, "Do", "")+choose(n.Until, "Until", "While")+"Statement", n)
	case *syntax.SwitchClause:
		if n.Pattern != nil && strings.EqualFold(n.Pattern.Source().In(d.src), "default") {
			d.add("a default taken for a pattern", n)
		}
	case *syntax.Catch:
		d.add("CatchClause", n)
	case *syntax.Function:
		d.add("FunctionDefinition", n, n.Name)
	case *syntax.Param:
		d.add("Parameter", n)
	case *syntax.Flow:
		d.add(strings.ToUpper(n.Keyword[:1])+n.Keyword[1:]+"Statement", n)
	}
}

func (d *describer) command(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Command:
		elements := 1 + len(n.Args)
		if slices.ContainsFunc(n.Args, func(arg syntax.Expr) bool { return is[*syntax.StopParsing](arg) }) {
			elements++
		}
		d.add("Command", n, map[string]string{"": "Unknown", "&": "Ampersand", ".": "Dot"}[n.Op], elements)
	case *syntax.Parameter:
		d.add("CommandParameter", n, n.Name)
	case *syntax.StopParsing:
		text := strings.TrimSpace(n.Text + ".")
		text = text[:len(text)-1]
		d.add("StringConstantExpression", syntax.Span{Start: n.Start, End: n.Start + len("--%")}, "BareWord --%")
		d.add("StringConstantExpression", syntax.Span{Start: n.End - len(text), End: n.End}, "BareWord", text)
	case *syntax.Redirect:
		stream := strings.IndexByte("*123456", n.Stream)
		if n.Target == nil {
			d.add("MergingRedirection", n, stream)
		} else {
			d.add("FileRedirection", n, stream, n.Append)
		}
	}
}

func quoteName(q syntax.Quote) string {
	return []string{"BareWord", "SingleQuoted", "DoubleQuoted", "SingleQuotedHereString", "DoubleQuotedHereString"}[q]
}

func (d *describer) value(n, parent syntax.Node) {
	switch n := n.(type) {
	case *syntax.String:
		if !is[*syntax.Expandable](parent) {
			d.add("StringConstantExpression", n, quoteName(n.Quote), n.Value)
		}
	case *syntax.Expandable:
		d.add("ExpandableStringExpression", n, quoteName(n.Quote), formatString(n))
	case *syntax.Number:
		d.add("ConstantExpression", n)
	case *syntax.Variable:
		d.add("VariableExpression", n, strings.ToLower(choose(n.Prefix == "", "", n.Prefix+":")+n.Name))
	case *syntax.List:
		d.add("ArrayLiteral", n)
	case *syntax.Paren:
		d.add("ParenExpression", n)
	case *syntax.SubExpr:
		d.add(choose(n.Array, "ArrayExpression", "SubExpression"), n)
	case *syntax.Hash:
		d.add("Hashtable", n)
	case *syntax.Script:
		if parent != nil && !is[*syntax.Function](parent) {
			d.add("ScriptBlockExpression", n)
		}
	case *syntax.Type:
		d.add("TypeExpression", n)
	}
}

// formatString returns text in the form in which PowerShell keeps it: "a {0} b {1}".
func formatString(text *syntax.Expandable) string {
	var format strings.Builder
	holes := 0
	for _, part := range text.Parts {
		if literal, ok := part.(*syntax.String); ok {
			format.WriteString(strings.NewReplacer("{", "{{", "}", "}}").Replace(literal.Value))
		} else {
			fmt.Fprintf(&format, "{%d}", holes)
			holes++
		}
	}
	return format.String()
}

func (d *describer) operation(n, parent syntax.Node) {
	switch n := n.(type) {
	case *syntax.Cast:
		d.add("ConvertExpression", n)
	case *syntax.Unary:
		d.add("UnaryExpression", n, strings.Replace(n.Op, "-split", "-isplit", 1))
	case *syntax.Binary:
		d.add("BinaryExpression", n, n.Op)
	case *syntax.Ternary:
		d.add("TernaryExpression", n)
	case *syntax.Index:
		d.add("IndexExpression", n)
	case *syntax.Member:
		if call, ok := parent.(*syntax.Call); ok && call.Method == n {
			d.add("InvokeMemberExpression", call, n.Static)
		} else {
			d.add("MemberExpression", n, n.Static)
		}
	}
}
