package packageformat

import (
	"bytes"
	"encoding/json"
)

// refuseRepeatedKeys takes content that Parse accepts. Decoding keeps only the last of two equal keys, so a mode that was
// pasted and not renamed would lose its steps without a word.
func refuseRepeatedKeys(content []byte) error {
	text, err := decodeText(content)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	var scanValue func() error
	scanValue = func() error {
		opening, err := decoder.Token()
		if _, nests := opening.(json.Delim); err != nil || !nests {
			return err
		}
		seen := map[json.Token]bool{}
		for decoder.More() {
			if opening == json.Delim('{') {
				key, err := decoder.Token()
				if err != nil {
					return err
				}
				if seen[key] {
					return configProblem("line %d: the key %q appears twice in one object; remove or rename one", lineAfter(text[:decoder.InputOffset()]), key)
				}
				seen[key] = true
			}
			if err := scanValue(); err != nil {
				return err
			}
		}
		_, err = decoder.Token()
		return err
	}
	return scanValue()
}

func lineAfter(before []byte) int { return bytes.Count(before, []byte("\n")) + 1 }
