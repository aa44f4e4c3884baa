package hostfs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"
)

// maxCopyDepth ends a symlink that leads back to one of its own parents.
const maxCopyDepth = 32

// CopyTree merges a tree into a host directory, following the tree's symlinks. Nothing is removed,
// and directories that exist keep their permissions.
func (r Root) CopyTree(tree fs.FS, hostDir string) error {
	if _, err := r.MakeDir(hostDir); err != nil {
		return err
	}
	return r.copyEntries(tree, ".", hostDir, 0)
}

func (r Root) copyEntries(tree fs.FS, dir, hostDir string, depth int) error {
	if depth > maxCopyDepth {
		return fmt.Errorf("%s is more than %d directories deep; look for a symlink to one of its parents", dir, maxCopyDepth)
	}
	entries, err := fs.ReadDir(tree, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, target := path.Join(dir, entry.Name()), path.Join(hostDir, entry.Name())
		info, err := fs.Stat(tree, name)
		if err != nil {
			return err
		}
		if !info.IsDir() {
			err = r.CopyFile(tree, name, target)
		} else if err = r.ensureDir(target, info.Mode().Perm()); err == nil {
			err = r.copyEntries(tree, name, target, depth+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r Root) ensureDir(hostDir string, mode fs.FileMode) error {
	local, err := r.Resolve(hostDir)
	if err != nil {
		return err
	}
	if err := os.Mkdir(local, mode); errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return os.Chmod(local, mode) // Mkdir applies the umask
}

// CopyFile puts one file on the host with its permission bits. A symlink on the host is written through.
func (r Root) CopyFile(tree fs.FS, name, hostPath string) error {
	info, err := fs.Stat(tree, name)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", name)
	}
	local, err := r.Resolve(hostPath)
	if err != nil {
		return err
	}
	send := func(write func(string, io.Reader, fs.FileMode) error) error {
		source, err := tree.Open(name)
		if err != nil {
			return err
		}
		return errors.Join(write(local, source, info.Mode().Perm()), source.Close())
	}
	err = send(replace)
	if errors.Is(err, syscall.EBUSY) { // a bind-mounted file, as /etc/hosts often is, cannot be renamed over
		err = send(overwrite)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", hostPath, err)
	}
	return nil
}

func overwrite(local string, content io.Reader, mode fs.FileMode) error {
	file, err := os.OpenFile(local, os.O_WRONLY|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Chmod(mode), file.Sync(), file.Close())
}
