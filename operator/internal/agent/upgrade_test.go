package agent_test

import (
	"slices"
	"testing"

	"skyhook.example/operator/pkg/packageformat"
)

func installUpgrade(h *host, version string) {
	h.install(modes{"upgrade": slices.Concat(
		h.steps("a.sh", `trace "$@"`, func(step *packageformat.Step) { step.TakesVersions = true }),
		h.steps("b.sh", `trace "$# $PREVIOUS_VERSION $CURRENT_VERSION"`),
	)}, func(config *packageformat.Config) { config.Version = version })
}

func TestUpgradeStepsAreToldBothVersions(t *testing.T) {
	h := newHost(t)
	installUpgrade(h, "1.0.0")
	h.succeed("upgrade")
	h.wantTrace("unknown 1.0.0", "0 unknown 1.0.0")

	h.succeed("apply+check") // no steps, and still recorded
	installUpgrade(h, "1.1.0")
	for range 2 { // the second time, the history already says 1.1.0
		h.succeed("upgrade+check")
		h.wantTrace("1.0.0 1.1.0", "0 1.0.0 1.1.0")
		h.wantPart(h.read(historyFile), `{"current-version":"1.1.0"`)
	}

	h.succeed("uninstall-check")
	h.succeed("upgrade")
	h.wantTrace("uninstalled 1.1.0", "0 uninstalled 1.1.0")
}

func TestAnUnreadableHistoryIsSetAside(t *testing.T) {
	h := newHost(t)
	installUpgrade(h, "1.0.0")
	h.write(historyFile, `{"current-version": "0.9`)
	h.succeed("upgrade+check")
	h.wantTrace("unknown 1.0.0", "0 unknown 1.0.0")
	h.wantText(h.read(historyFile+".backup"), `{"current-version": "0.9`)
}
