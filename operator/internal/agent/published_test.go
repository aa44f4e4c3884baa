package agent_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"skyhook.example/operator/pkg/packageformat"
)

// The habits are those of the published tuning, tuned and nvidia-* packages.
func TestAPackageWithTheHabitsOfThePublishedOnes(t *testing.T) {
	h := newHost(t)
	h.setenv("NVIDIA_KERNEL=6.14")
	h.write(copyDir+"/configmaps/accelerator", "h100")
	h.write(copyDir+"/profiles/h100", "fast")
	h.write(copyDir+"/skyhook_dir/utils.sh", `field() { IFS=_; set -- $SKYHOOK_RESOURCE_ID; echo "$2"; }`)
	h.writeProgram(copyDir+"/skyhook_dir/steps/kernel.sh", `trace "kernel $NVIDIA_KERNEL"`)
	prepare := h.steps("prepare.sh", `trace prepare; cat "$SKYHOOK_DIR/profiles/$(cat configmaps/accelerator)" >configmaps/tuned_profile`, runOnce)
	h.install(modes{
		"apply":                h.steps("apply.sh", `"$SKYHOOK_DIR/skyhook_dir/steps/kernel.sh"`),
		"config":               slices.Concat(prepare, h.steps("tune.sh", `. "${0%/*}/utils.sh"; trace "999-$(field)-tuning.conf"`)),
		"config-check":         slices.Concat(prepare, h.steps("oddly-named.sh", "trace configmaps/* configmaps/.[!.]*")),
		"post-interrupt-check": h.steps("post.sh", `trace "$(cat configmaps/tuned_profile)"`),
	}, func(config *packageformat.Config) { config.ExpectedConfigFiles = []string{"accelerator"} })

	h.succeed("apply+check")
	h.wantTrace("kernel 6.14")
	for range 2 {
		h.succeed("config+check")
		h.wantTrace("prepare", "999-foo-tuning.conf", "prepare", "configmaps/accelerator configmaps/tuned_profile configmaps/.[!.]*")
	}
	h.succeed("interrupt", data(`{"type":"no_op"}`))
	h.succeed("post-interrupt+check")
	h.wantTrace("fast")
}

func TestTheShellscriptPackage(t *testing.T) {
	h := newHost(t)
	h.check(os.CopyFS(h.path(copyDir), os.DirFS("../../../examples/packages/shellscript")))
	for _, mode := range packageformat.WorkModes() {
		h.succeed(string(mode) + "+check")
		h.wantPart(h.stdout.String(), "nothing to do")

		key := strings.ReplaceAll(string(mode), "-", "_")
		h.write(copyDir+"/configmaps/"+key+".sh", script("false; [[ -z $UNSET ]] && trace work"))
		h.write(copyDir+"/configmaps/"+key+"_check.sh", script("trace check"))
		h.succeed(string(mode) + "+check")
		h.wantTrace("work", "check")
	}
	h.write(copyDir+"/configmaps/apply.sh", "echo why; exit 3")
	h.wantText(h.fail("", "apply"), "step \"apply\" (run.sh) failed with exit code 3\nwhy")
	h.write(copyDir+"/configmaps/apply.sh", "true\r\n")
	h.wantPart(h.fail("exit code 1", "apply"), "apply.sh has CRLF")
}
