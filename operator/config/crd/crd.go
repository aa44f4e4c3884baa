// Package crd holds the generated CRDs, so that the CLI can check a manifest against their schemas offline.
package crd

import "embed"

// Files are named "<group>_<plural>.yaml".
//
//go:embed *.yaml
var Files embed.FS
