//go:build !linux

package format

import "errors"

func namelessDraft(string) (draft, error) { return draft{}, errors.ErrUnsupported }
