// Package state keeps what the agent remembers on a host: step flags, version history and logs.
// The formats are NVIDIA NodeWright's, so a host can move between the two in either direction.
package state

import (
	"fmt"
	"strings"

	"skyhook.example/operator/pkg/packageformat"
)

// ResourceID is SKYHOOK_RESOURCE_ID: one pass of one package of a NodeWright.
type ResourceID struct {
	// Pass is <nodewright>-<uid>-<number>.
	Pass string
	// Package and Version are the NodeWright's, which need not be those in config.json.
	Package, Version string
}

// ParseResourceID splits an ID, and makes sure that it and its parts are safe as file names.
func ParseResourceID(text string) (ResourceID, error) {
	first, last := strings.Index(text, "_"), strings.LastIndex(text, "_")
	if first > 0 && last > first {
		id := ResourceID{Pass: text[:first], Package: text[first+1 : last], Version: text[last+1:]}
		if !strings.Contains(text, "/") && packageformat.IsPathComponent(id.Package) && packageformat.IsPathComponent(id.Version) {
			return id, nil
		}
	}
	return ResourceID{}, fmt.Errorf(`SKYHOOK_RESOURCE_ID is %q; set it to <nodewright>-<uid>-<number>_<package>_<version>, with no "/"`, text)
}

func (id ResourceID) String() string { return id.Pass + "_" + id.Package + "_" + id.Version }
