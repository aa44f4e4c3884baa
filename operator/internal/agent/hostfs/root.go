// Package hostfs reaches the host's files from a container in which the host's / is mounted on a directory.
package hostfs

import (
	"io/fs"
	"os"
	"path"

	securejoin "github.com/cyphar/filepath-securejoin"
)

// Root is the directory that holds the host's /. Its methods take paths as the host sees them.
type Root string

// Resolve turns a host path into one that this process can open. It follows symlinks as the host would,
// absolute ones included, so the result is always under the root.
func (r Root) Resolve(hostPath string) (string, error) {
	return securejoin.SecureJoin(string(r), hostPath)
}

func resolveThen[T any](r Root, hostPath string, use func(string) (T, error)) (T, error) {
	local, err := r.Resolve(hostPath)
	if err != nil {
		var none T
		return none, err
	}
	return use(local)
}

// Stat describes a host file.
func (r Root) Stat(hostPath string) (fs.FileInfo, error) { return resolveThen(r, hostPath, os.Stat) }

// Open opens a host file for reading.
func (r Root) Open(hostPath string) (*os.File, error) { return resolveThen(r, hostPath, os.Open) }

// ReadFile returns the content of a host file.
func (r Root) ReadFile(hostPath string) ([]byte, error) { return resolveThen(r, hostPath, os.ReadFile) }

// ReadDir lists a host directory by name.
func (r Root) ReadDir(hostPath string) ([]fs.DirEntry, error) {
	return resolveThen(r, hostPath, os.ReadDir)
}

// Exists reports whether something is at the path. A path that cannot be examined is an error, not an absence.
func (r Root) Exists(hostPath string) (bool, error) {
	_, err := r.Stat(hostPath)
	if IsAbsent(err) {
		return false, nil
	}
	return err == nil, err
}

// FS is a read-only view of one host directory.
func (r Root) FS(hostDir string) fs.FS { return dirFS{r, hostDir} }

type dirFS struct {
	root Root
	dir  string
}

func (d dirFS) Open(name string) (fs.File, error) {
	file, err := d.root.Open(path.Join(d.dir, name))
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Stat spares fs.Stat from opening the file, which would block on a pipe.
func (d dirFS) Stat(name string) (fs.FileInfo, error) { return d.root.Stat(path.Join(d.dir, name)) }
