package harness

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const (
	// procsVariable overrides how many processes share a suite.
	procsVariable = "SKYHOOK_TEST_PROCS"
	// dirVariable leads each process back to the suite's directory: Ginkgo starts it in the binary's.
	dirVariable = "SKYHOOK_TEST_DIR"
	mostProcs   = 6
)

// RunSuite runs the specs. Nodes and NodeWrights have no namespace, so specs can only run side by side
// in processes that each have a control plane. go test cannot arrange that, so an unfiltered run hands
// its own binary to Ginkgo's command.
func RunSuite(t *testing.T, description string) {
	if procs := processes(); procs != "1" {
		runInParallel(t, procs)
		return
	}
	if dir := os.Getenv(dirVariable); dir != "" {
		t.Chdir(dir)
	}
	RegisterFailHandler(Fail)
	RunSpecs(t, description)
}

func processes() string {
	config, _ := GinkgoConfiguration()
	// Ginkgo's command knows a compiled suite by its suffix.
	if config.ParallelTotal > 1 || os.Getenv(dirVariable) != "" || testing.CoverMode() != "" || !strings.HasSuffix(os.Args[0], ".test") {
		return "1"
	}
	// One more than there are cores, as a spec is idle while it settles.
	procs := min(runtime.GOMAXPROCS(0)+1, mostProcs)
	if config.DryRun || config.LabelFilter != "" || len(config.FocusStrings)+len(config.FocusFiles) > 0 {
		procs = 1
	}
	return cmp.Or(os.Getenv(procsVariable), strconv.Itoa(procs))
}

func runInParallel(t *testing.T, procs string) {
	g := NewWithT(t)
	binary, err := os.Executable()
	g.Expect(err).NotTo(HaveOccurred())
	dir, err := os.Getwd()
	g.Expect(err).NotTo(HaveOccurred())

	args := []string{"run", "github.com/onsi/ginkgo/v2/ginkgo", "--procs=" + procs, "--no-color"}
	if deadline, limited := t.Deadline(); limited {
		// Ginkgo stops the control planes when its time is up, and go test would leave them running.
		args = append(args, "--timeout="+(time.Until(deadline)*9/10).String())
	}
	for _, arg := range os.Args[1:] {
		if !strings.HasPrefix(arg, "-test.") {
			args = append(args, strings.Replace(arg, "-ginkgo.", "-", 1))
		}
	}
	ginkgo := exec.Command("go", append(args, binary)...)
	ginkgo.Env = append(os.Environ(), dirVariable+"="+dir)
	ginkgo.Stdout, ginkgo.Stderr = os.Stdout, os.Stderr
	g.Expect(ginkgo.Run()).To(Succeed(), "the suite failed")
}
