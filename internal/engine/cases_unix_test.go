//go:build unix

package engine_test

import "permhook/internal/scene"

func fillCase(s *scene.Scene, line string) string { return s.Fill(line) }

func (*testCase) fillShortNames(*scene.Scene) {}

func useUnixPlaces(*scene.Scene) {}
