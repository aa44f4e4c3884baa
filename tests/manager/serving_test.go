package manager_test

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/version"
	"skyhook.example/tests/chart/monitoring"
	h "skyhook.example/tests/harness"
)

var _ = Describe("The chart's pod", func() {
	It("is admitted at the restricted Pod Security level", func() {
		r := install()
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
			GenerateName: "restricted-", Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
		}}
		r.Create(namespace)
		admit := func(spec corev1.PodSpec) error {
			return r.Client.Create(r.Ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: "manager"}, Spec: spec}, client.DryRunAll)
		}
		Expect(admit(r.pod())).To(Succeed())

		lax := r.pod()
		lax.SecurityContext = nil
		Expect(admit(lax)).To(MatchError(ContainSubstring("violates PodSecurity")))
	})
})

var _ = Describe("Two replicas", func() {
	It("serve metrics to whoever may read them, and hand the lead over on SIGTERM", func() {
		const complete = `nodewright_status{nodewright_name="tuning",status="complete"} 1`
		r := install()
		leader, scraper := r.start(), r.token("scraper")
		r.AddNode("a")
		r.AddNodeWright("tuning", h.Packages{"sysctl": h.Package()})
		Eventually(leader.scrape).WithArguments(scraper).Should(And(
			ContainSubstring(complete), ContainSubstring(strings.ReplaceAll(complete, "nodewright_", "skyhook_"))))

		By("refusing everyone else")
		url := "https://" + leader.metrics + "/metrics"
		Expect(get(url, "")).To(HaveField("Status", http.StatusUnauthorized))
		Expect(get(url, r.token("bystander"))).To(HaveField("Status", http.StatusForbidden))
		Expect(get("http://"+leader.metrics+"/metrics", "")).To(HaveField("Status", http.StatusBadRequest))

		By("standing by, ready and idle")
		standby := r.start()
		Eventually(standby.api.Requests).WithArguments(h.Call("get", "leases")).Should(ContainElement(HaveField("Status", http.StatusOK)))
		Expect(standby.api.Requests(h.Writes())).To(BeEmpty())
		Eventually(standby.scrape).WithArguments(scraper).Should(And(ContainSubstring("go_goroutines"), Not(ContainSubstring("tuning"))))

		By("giving up the lease, so that nobody waits for it to lapse")
		Eventually(leader.Terminate()).Should(gexec.Exit(0))
		Expect(leader.api.Requests(h.Call("update", "leases"))).To(ContainElement(HaveField("Object", Satisfy(func(lease *coordinationv1.Lease) bool {
			return lease.Spec.HolderIdentity == nil || *lease.Spec.HolderIdentity == ""
		}))))
		r.AddNode("b")
		r.AwaitNodeStatus("b", "tuning", v1alpha1.StatusComplete)
		Eventually(standby.scrape).WithArguments(scraper).Should(ContainSubstring(complete))
		Expect(r.Hosts.Ran("a")).To(Equal([]string{"sysctl:apply", "sysctl:config"}))

		By("logging JSON, with the version")
		first, _, _ := strings.Cut(string(leader.Err.Contents()), "\n")
		var line struct{ Msg, Version string }
		Expect(json.Unmarshal([]byte(first), &line)).To(Succeed())
		Expect(line).To(And(HaveField("Msg", "starting"), HaveField("Version", version.Version)))
	})
})

var _ = Describe("The alerts and the dashboard", func() {
	It("use only metrics and labels that the manager exports", func() {
		r := install()
		manager, scraper := r.start(), r.token("scraper")
		// One node has been through its reboot and the other waits, so that every family has a series.
		r.AddNode("a")
		r.AddNode("b", h.Labelled(v1alpha1.LabelIgnore, v1alpha1.True))
		r.AddNodeWright("tuning", h.Packages{"sysctl": h.Package(h.Reboots)})
		r.AwaitNodeStatus("a", "tuning", v1alpha1.StatusComplete)

		queries, err := monitoring.DashboardQueries(named[corev1.ConfigMap](r, "ConfigMap", "-dashboard")[0].Data["nodewright-rollouts.json"])
		Expect(err).NotTo(HaveOccurred())
		type prometheusRule struct {
			Spec monitoring.Rules `json:"spec"`
		}
		alerts := named[prometheusRule](r, "PrometheusRule", "-alerts")[0].Spec.Queries()
		Expect([][]monitoring.Query{queries, alerts}).NotTo(ContainElement(BeEmpty()))

		Eventually(func(g Gomega) {
			text, err := manager.scrape(scraper)
			g.Expect(err).NotTo(HaveOccurred())
			for _, query := range append(queries, alerts...) {
				g.Expect(query.Metrics()).NotTo(BeEmpty(), query.Expr)
				var series []string
				for _, metric := range query.Metrics() {
					series = append(series, regexp.MustCompile(`(?m)^`+metric+`\{.*`).FindString(text))
					g.Expect(series).NotTo(ContainElement(""), "%s is not exported", metric)
				}
				for _, label := range query.Labels() {
					g.Expect(series).To(ContainElement(MatchRegexp(`[{,]%s="`, label)), query.Expr)
				}
			}
			g.Expect(text).To(ContainSubstring(`leader_election_master_status{name="3c22c1ae.nvidia.com"} 1`))
		}).Should(Succeed())
	})
})
