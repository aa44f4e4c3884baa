package hostfs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"github.com/moby/sys/mountinfo"
	"golang.org/x/sys/unix"
)

// The permissions of what the agent creates for itself.
const (
	StateFileMode fs.FileMode = 0o600
	DirMode       fs.FileMode = 0o755
)

// IsAbsent reports whether err says that a file is not there, or has a name too long to be.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENAMETOOLONG)
}

// MakeDir creates a host directory with its parents, and returns its resolved path.
func (r Root) MakeDir(hostDir string) (string, error) {
	return resolveThen(r, hostDir, func(local string) (string, error) { return local, os.MkdirAll(local, DirMode) })
}

// WriteState replaces a file of the agent's own, atomically and durably. A symlink in its place is replaced, not followed.
func (r Root) WriteState(hostPath, content string) error {
	dir, err := r.MakeDir(path.Dir(hostPath))
	if err != nil {
		return err
	}
	return replace(filepath.Join(dir, path.Base(hostPath)), bytes.NewBufferString(content), StateFileMode)
}

// Rename moves a host file within its directory, durably.
func (r Root) Rename(hostPath, newName string) error {
	dir, err := r.Resolve(path.Dir(hostPath))
	if err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(dir, path.Base(hostPath)), filepath.Join(dir, newName)); err != nil {
		return err
	}
	return syncDir(dir)
}

// Remove deletes a host file or tree if it is there. It never follows a final symlink, and refuses
// a tree with something mounted in it, whose content belongs to someone else.
func (r Root) Remove(hostPath string) error {
	dir, err := r.Resolve(path.Dir(hostPath))
	if IsAbsent(err) {
		return nil
	} else if err != nil {
		return err
	}
	local := filepath.Join(dir, path.Base(hostPath))
	info, err := os.Lstat(local)
	if IsAbsent(err) {
		return nil
	} else if err != nil {
		return err
	}
	if info.IsDir() {
		mounts, err := mountsUnder(local)
		if err != nil {
			return fmt.Errorf("looking for mounts in %s: %w", hostPath, err)
		}
		if mounts > 0 {
			return fmt.Errorf("%s is kept, because something is mounted in it", hostPath)
		}
	}
	return os.RemoveAll(local)
}

// mountsUnder is a variable because a test cannot mount without privileges.
var mountsUnder = func(local string) (int, error) {
	mounts, err := mountinfo.GetMounts(mountinfo.PrefixFilter(local))
	return len(mounts), err
}

// replace leaves either the old file or the whole new one, whenever the process or the power dies.
func replace(local string, content io.Reader, mode fs.FileMode) error {
	dir := filepath.Dir(local)
	// The temporary name does not include the target's, which may be at the length limit already.
	next, err := os.CreateTemp(dir, ".skyhook-*")
	if err != nil {
		return err
	}
	defer func() {
		_ = next.Close()
		_ = os.Remove(next.Name())
	}()
	if _, err := io.Copy(next, content); err != nil {
		return err
	}
	inheritIdentity(next, local)
	if err := errors.Join(next.Chmod(mode), next.Sync()); err != nil {
		return err
	}
	if err := os.Rename(next.Name(), local); err != nil {
		return err
	}
	return syncDir(dir)
}

// inheritIdentity gives the new file the owner and SELinux label of the one it replaces, as far as
// the file system has such things.
func inheritIdentity(next *os.File, previous string) {
	var stat unix.Stat_t
	if unix.Lstat(previous, &stat) != nil {
		return
	}
	_ = next.Chown(int(stat.Uid), int(stat.Gid))
	const attribute = "security.selinux"
	label := make([]byte, 4096)
	if size, err := unix.Lgetxattr(previous, attribute, label); err == nil {
		_ = unix.Fsetxattr(int(next.Fd()), attribute, label[:size], 0)
	}
}

func syncDir(local string) error {
	dir, err := os.Open(local)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
