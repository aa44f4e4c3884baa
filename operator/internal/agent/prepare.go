package agent

import (
	"fmt"
	"os"
	"path"
	"path/filepath"

	"skyhook.example/operator/internal/agent/state"
	"skyhook.example/operator/pkg/packageformat"
)

// overlayLaidFile, in the copy directory, says that root_dir has been laid over the host in this pass.
const overlayLaidFile = ".root-dir-laid"

func (r *run) copyResolvConf() error {
	if !r.copyResolv {
		return nil
	}
	dir, name := filepath.Split(r.ResolvConf)
	if err := r.host.CopyFile(os.DirFS(dir), name, "/etc/resolv.conf"); err != nil {
		return fmt.Errorf("copying resolv.conf to the host, as COPY_RESOLV asks: %w", err)
	}
	return nil
}

// ensureCopyDir stands in for the pod's init container. The directory appears whole or not at all,
// because one that exists is never refreshed.
func (r *run) ensureCopyDir() error {
	if exists, err := r.host.Exists(r.copyDir); exists || err != nil {
		return err
	}
	if _, err := os.Stat(r.dataDir); err != nil {
		return fmt.Errorf("the host has no %s, and SKYHOOK_DATA_DIR has no package to fill it from: %w", r.copyDir, err)
	}
	sources := []string{r.dataDir}
	if _, err := os.Stat(r.NodeFiles); err == nil {
		sources = append(sources, r.NodeFiles)
	}
	partial := r.copyDir + state.PartialSuffix
	if err := r.host.Remove(partial); err != nil {
		return err
	}
	for _, source := range sources {
		if err := r.host.CopyTree(os.DirFS(source), partial); err != nil {
			return fmt.Errorf("copying %s to the host: %w", source, err)
		}
	}
	return r.host.Rename(partial, path.Base(r.copyDir))
}

// layOverlay copies root_dir over the host. A check does so only if nothing has yet: it must see what the steps left.
func (r *run) layOverlay(mode packageformat.Mode) error {
	overlay, laidFile := path.Join(r.copyDir, packageformat.OverlayDir), path.Join(r.copyDir, overlayLaidFile)
	if exists, err := r.host.Exists(overlay); !exists {
		return err
	}
	if laid, err := r.host.Exists(laidFile); err != nil || (laid && mode.IsCheck()) {
		return err
	}
	if err := r.host.CopyTree(r.host.FS(overlay), "/"); err != nil {
		return fmt.Errorf("laying %s over the host: %w", packageformat.OverlayDir, err)
	}
	return r.host.WriteState(laidFile, "")
}
