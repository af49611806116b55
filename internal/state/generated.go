package state

// NoteGenerated records that a confined command has generated some files. stamps maps the path of each to a text that
// changes whenever the file does.
func (s *Store) NoteGenerated(stamps map[string]string) error {
	for path, stamp := range stamps {
		record := newRecord().time("time", s.now()).str("stamp", stamp).line()
		if err := s.replace(s.path(generatedFiles, KeyOf(path)), func(string) string { return record }); err != nil {
			return err
		}
	}
	if len(stamps) > 0 {
		s.pruneFolder(generatedFiles, sessionLife)
	}
	return nil
}

// WasGenerated reports whether the file at path was recorded with this stamp.
func (s *Store) WasGenerated(path, stamp string) bool {
	return stamp != "" && firstRecord(readOrEmpty(s.path(generatedFiles, KeyOf(path)))).Get("stamp").Str == stamp
}
