package effects

// LineCommand returns the command of the line itself in which c was found. That is c, unless a runner, a script or a
// remote shell starts it.
func (c *Command) LineCommand() *Command {
	for c.Reach != InLine && c.Parent != nil {
		c = c.Parent
	}
	return c
}
