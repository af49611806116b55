package bash_test

import (
	"testing"

	"permhook/internal/effects"
)

func TestEdits(t *testing.T) {
	newScratch(t).check([]example{
		{"p >n 2>>m <a &>c >/dev/null 2>&1", "n; m; c"},
		{"cd d; touch n", "d/n"},
		{"cd m; touch n", "m/n; n"},
		{"cd m && touch n", "m/n"},
		{"no && cd d; touch n", "d/n; n"},
		{"(cd d); cd d | p; touch n", "n"},
		{"rm -r d; cd d; touch n", "d; d/n; n"},
		{"cd $x; touch n ~/m", "…/n; ~/m; n"},
		{"cd l; cd ..; touch n", "n; d/n"},
		{"cd -P l; cd ..; touch n", "d/n"},
		{"cd d; cd - >/dev/null; touch n; cd; touch m", "n; ~/m"},
		{"pushd d; touch n; popd; touch m", "d/n; m"},
		{"pushd d; dirs -c; popd; touch m", "…/m; d/m"},
		{"f() { :; } && cd d && touch n", "d/n"},
		{"p 2>&-; cd d >&2 || touch n", "n"},
		{"env -C d touch n", "d/n"},
		{"cp a d; mv b n", "d/a; b; n"},
		{"p 3<a >/dev/fd/3", "a"},
		{"exec 3<d; touch /dev/fd/3/n", "…"},
		{"cd l; env -C . sh -c 'cd ..; touch n'", "n; d/n"},
		{"mkdir -p n/m; cp a n", "n/m; n; n/a"},
		{"ln -s a d/n; cd $x && touch n", "d/n; …/n; …"},
		{"for i in 1 2; do ln -sf d n; done", "n; n/d; …"},
		{"ln -s d n; ln -s \"$x\" n", "n; …"},
		{"ln -s d n; touch n/a", "n; n/a; …"},
		{"ln -s d n; mv n m; touch m/a", "n; m; m/a; …"},
		{"cp -P l n; touch n/a", "n; n/a; …"},
		{"cp a n; touch n", "n"},
		{"rm l; mkdir l; touch l/a", "l; l/a; …"},
		{"git checkout main; git checkout a", "a"},
		{"p; apply_patch <<'E'\n*** Add File: n\n+*** Add File: m\n *** Move to: d/n \nE", "n; d/n"},
		{"q | apply_patch", "…"},
	}, accessed(effects.Edit))
}

func TestReads(t *testing.T) {
	newScratch(t).check([]example{
		{"p <a; cat *.t ~/a", "a; a.t; b.t; ~/a"},
		{"bash a; . b", "a; b"},
		{"x=d; cd $x && cat c ../a", "d/c; d/../a"},
		{"q | xargs cat", "…"},
		{"rm a b a.t b.t; cat [ab]*", "a; a.t; b; b.t; [ab]*"},
		{"ln -s a n; cat n", "n; …"},
	}, accessed(effects.Read))
}
