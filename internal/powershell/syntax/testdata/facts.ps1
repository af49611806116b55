# Parses each input, and never runs it. Prints "error: ID", or one fact per node in the form that facts_test.go uses.
using namespace System.Management.Automation.Language
$ErrorActionPreference = 'Stop'
$utf8 = [Text.Encoding]::UTF8
$format = [ExpandableStringExpressionAst].GetProperty('FormatExpression', [Reflection.BindingFlags]'NonPublic,Instance')
# A compiled test that is true of every node. A script block would be much slower.
$parameter = [Linq.Expressions.Expression]::Parameter([Ast])
$everyNode = [Linq.Expressions.Expression]::Lambda(
    [Func[Ast, bool]], [Linq.Expressions.Expression]::Constant($true),
    [Linq.Expressions.ParameterExpression[]]$parameter).Compile()

function Get-Facts([Ast]$root) {
    foreach ($n in $root.FindAll($everyNode, $true)) {
        $kind = $n.GetType().Name
        $detail = switch -CaseSensitive ($kind) {
            StringConstantExpressionAst { "$($n.StringConstantType) $($n.Value)"; break }
            CommandAst { "$($n.InvocationOperator) $($n.CommandElements.Count)"; break }
            VariableExpressionAst { $n.VariablePath.UserPath; break }
            CommandParameterAst { $n.ParameterName; break }
            ExpandableStringExpressionAst { "$($n.StringConstantType) $($format.GetValue($n))"; break }
            PipelineAst { "$($n.PipelineElements.Count) $($n.Background)"; break }
            PipelineChainAst { "$($n.Operator) $($n.Background)"; break }
            FileRedirectionAst { "$([int]$n.FromStream) $($n.Append)"; break }
            MergingRedirectionAst { [int]$n.FromStream; break }
            AssignmentStatementAst { $n.ErrorPosition.Text; break }
            BinaryExpressionAst { $n.ErrorPosition.Text; break }
            UnaryExpressionAst { [TokenTraits]::Text($n.TokenKind); break }
            MemberExpressionAst { $n.Static; break }
            InvokeMemberExpressionAst { $n.Static; break }
            FunctionDefinitionAst { $n.Name; break }
        }
        "$kind $($n.Extent.StartOffset) $($n.Extent.EndOffset) $detail"
    }
}

while ($null -ne ($line = [Console]::In.ReadLine())) {
    $errors = $null
    $root = [Parser]::ParseInput($utf8.GetString([Convert]::FromBase64String($line)), [ref]$null, [ref]$errors)
    $answer = if ($errors) { "error: $($errors[0].ErrorId)" } else { (Get-Facts $root) -join [char]0xe000 }
    [Console]::Out.WriteLine([Convert]::ToBase64String($utf8.GetBytes($answer)))
}
