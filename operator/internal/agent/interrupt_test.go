package agent_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"strings"
	"testing"
)

const (
	markerDir        = stateDir + "/interrupts/flags/" + resourceID
	interruptLogDir  = logDir + "/foo/2.0.0/interrupts"
	restartAllOfCron = `{"type":"restart_all_services","services":["cron"]}`
)

func data(request string) string { return base64.StdEncoding.EncodeToString([]byte(request)) }

func restart(services ...string) string {
	return data(`{"type":"service_restart","services":["` + strings.Join(services, `","`) + `"]}`)
}

// newSystemdHost has a stand-in systemctl, which fails for the unit in $BROKEN, and no copy directory.
func newSystemdHost(t *testing.T) *host {
	t.Helper()
	h := newHost(t)
	h.writeProgram("/usr/bin/systemctl", `trace "$1${2+ [$2]}$3"; [ "${2-none}" != "$BROKEN" ] || { echo no such unit; exit 5; }`)
	return h
}

func TestServicesAreRestartedOnceAfterAReload(t *testing.T) {
	h := newSystemdHost(t)
	for range 2 {
		h.succeed("interrupt", restart("containerd", "a b; $(c)"))
	}
	h.wantTrace("daemon-reload", "restart [containerd]", "restart [a b; $(c)]")
	h.wantList(h.list(markerDir), "service_restart_0.complete", "service_restart_1.complete", "service_restart_2.complete")
}

func TestAFailedRestartResumesWhereItStopped(t *testing.T) {
	h := newSystemdHost(t)
	h.setenv("BROKEN=b")
	h.wantText(h.fail("", "interrupt", restart("a", "b", "c")), "interrupt command \"systemctl restart b\" failed with exit code 5\nno such unit")
	h.wantTrace("daemon-reload", "restart [a]", "restart [b]")
	h.wantText(h.read(interruptLogDir+"/"+h.list(interruptLogDir)[0]), "no such unit\n")
	h.setenv("BROKEN=")
	h.succeed("interrupt", restart("a", "b", "c"))
	h.wantTrace("restart [b]", "restart [c]")
}

func TestAChangedListNeitherSkipsNorRepeatsAService(t *testing.T) {
	h := newSystemdHost(t)
	h.succeed("interrupt", restart("cron"))
	h.succeed("interrupt", restart("containerd", "cron"))
	h.succeed("interrupt", restart("cro", "containerd", "cron"))
	h.wantTrace("daemon-reload", "restart [cron]", "restart [containerd]", "restart [cro]")
}

func TestAnotherAgentsMarkersCountByPosition(t *testing.T) {
	h := newSystemdHost(t)
	h.write(markerDir+"/service_restart_0.complete", "1767225600.0")
	h.write(markerDir+"/service_restart_1.complete", "2026-01-01T00:00:00Z\n")
	h.succeed("interrupt", restart("a", "b"))
	h.wantTrace("restart [b]")
}

func TestNoServiceIsRestartedAfterSIGTERM(t *testing.T) {
	h := newSystemdHost(t)
	ctx, terminate := context.WithCancel(t.Context())
	defer terminate()
	h.onNote = func(string) { terminate() }
	h.wantPart(h.exit(ctx, 1, h.args("interrupt", restart("a"))), `stopped by SIGTERM before "systemctl restart a"`)
	h.wantTrace("daemon-reload")
	h.wantList(h.list(markerDir), "service_restart_0.complete")
}

func TestRestartAllServicesReloadsSysctlsAndRestartsThoseListed(t *testing.T) {
	h := newSystemdHost(t)
	h.writeProgram("/usr/sbin/service", `trace service "$@"`)
	h.succeed("interrupt", data(`{"type":"restart_all_services"}`))
	h.wantTrace("service procps force-reload")
	h.wantList(h.list(markerDir), "restart_all_services_0.complete")
	h.succeed("interrupt", data(restartAllOfCron))
	h.wantTrace("daemon-reload", "restart [cron]")
}

func TestRestartAllServicesWorksWithoutProcps(t *testing.T) {
	for _, hasService := range []bool{false, true} {
		h := newSystemdHost(t)
		if hasService {
			h.writeProgram("/usr/sbin/service", "exit 5")
		}
		h.succeed("interrupt", data(restartAllOfCron))
		h.wantTrace("restart [systemd-sysctl]", "daemon-reload", "restart [cron]")
	}
}

func TestInterruptsThatRunNothing(t *testing.T) {
	h := newSystemdHost(t)
	h.succeed("interrupt", data(`{"type":"script_interrupt"}`))
	h.succeed("interrupt", data(`{"type":"no_op"}`))
	h.wantList(h.list(markerDir), "no_op.complete")
	h.wantTrace()
}

func TestABadInterruptRunsNothing(t *testing.T) {
	h := newSystemdHost(t)
	for request, want := range map[string]string{
		"%%%":                      "not standard base64",
		data("reboot"):             "not JSON",
		data("{}"):                 `unknown interrupt type ""`,
		data(`{"type":"../halt"}`): `unknown interrupt type "../halt"`,
		restart("a", "--all"):      `"--all" is not a service name`,
		restart(""):                "not a service name",
		restart(`a\nb`):            "not a service name",
	} {
		h.fail(want, "interrupt", request)
	}
	h.wantTrace()
	h.check(os.Remove(h.path("/usr/bin/systemctl")))
	h.fail("the host has no such program", "interrupt", restart("a"))
}

func TestInterruptLogsOfEveryAgentAreReaped(t *testing.T) {
	h := newSystemdHost(t)
	for year := 2015; year <= 2020; year++ {
		h.write(fmt.Sprintf("%s/service_restart_%d-%d-01-01-000000.log", interruptLogDir, year%2, year), "")
	}
	h.succeed("interrupt", restart("a"))
	if logs := h.list(interruptLogDir); len(logs) != 5 || strings.Contains(fmt.Sprint(logs), "-2016-") {
		t.Errorf("kept %q", logs)
	}
}
