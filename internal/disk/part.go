package disk

// ReadPart returns as much of a file as [View.ReadStart] can read, and whether that is all. A missing file and a
// directory have no text, so nothing of them is left unread.
func (v *View) ReadPart(name string) (text string, whole bool) {
	text, cut, err := v.ReadStart(name)
	if err != nil {
		return text, IsMissing(err) || v.LeadsToDir(name)
	}
	return text, !cut
}
