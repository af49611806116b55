package session

import "strings"

// Each text that a call brings goes into its entry through one of these, which cut it short and mask credentials.

// brief returns a text that is only shown, without credentials and cut to a name's length.
func (r *recorder) brief(text string) string {
	return clip(r.hide(head(text, maxName)), maxName)
}

// needed is brief for a text that judging the call again needs. It notes what is lost.
func (r *recorder) needed(text string, most int) string {
	masked := r.masked(head(text, most))
	r.Cut = r.Cut || max(len(text), len(masked)) > most
	return clip(masked, most)
}

// head cuts a text so far past a limit that a credential which starts within the limit can still be told.
func head(text string, limit int) string { return clip(text, limit+512) }

// masked is hide for a text that judging the call again needs. It notes what is lost.
func (r *recorder) masked(text string) string {
	hidden := r.hide(text)
	r.Masked = r.Masked || hidden != text
	return hidden
}

// hide masks the credentials in a text.
func (r *recorder) hide(text string) string { return r.masker.Mask(text) }

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
