package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.admin.AdminServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;

@Tag("servers")
@ExtendWith({SampleCluster.Shared.class, Browser.Shared.class})
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DashboardBrowserIT {

    private final SampleCluster cluster;
    private final Browser browser;

    DashboardBrowserIT(SampleCluster cluster, Browser browser) {
        this.cluster = cluster;
        this.browser = browser;
    }

    @AfterEach
    void leave() {
        browser.leave();
    }

    private void open(String view) {
        browser.open(cluster.viewer.url() + "/batch#/" + view);
    }

    @Test
    void showsSplitsTakeoversAndRejects() {
        open("executions/" + cluster.survived.execution());

        String page =
                browser.sees("Completed", "100%", "60,000", "Taken over", "bottleneck", "1–10 of 12", "=1+<b>1</b>");
        assertThat(page).doesNotContain(SampleNode.PASSWORD, "failed");
        assertThat(browser.all(".span.lost")).isNotEmpty();
        assertThat(browser.all(".timeline g.takeover")).isNotEmpty().hasSameSizeAs(browser.all(".span.takeover"));
        assertThat(browser.all(".timeline g.split")).isNotEmpty().hasSameSizeAs(browser.all(".span.split"));
        browser.screenshot("completed");

        browser.click("As a table");
        browser.click("Next");
        browser.sees("Taken over from node3", "Split off #", "11–12 of 12", "managed by node1");
        open("executions/" + cluster.survived.execution() + "?rejects=9");
        browser.sees("11–12 of 12");
        browser.click("Download CSV");
        Path file = browser.downloads.resolve("rejects-" + cluster.survived.step() + ".csv");
        await().until(() -> Files.exists(file) && Files.readAllLines(file).size() == 1 + SampleCluster.REJECTS);
    }

    @Test
    void tellsALostManagerFromTheNodesThatItInterrupted() {
        open("executions/" + cluster.resumed.execution());
        browser.sees("Manager changed", "Worker lost");
        browser.screenshot("manager-lost");
        assertThat(browser.script("return document.querySelector('.lane[data-tip=node3]').innerText"))
                .asString()
                .endsWith("manager");

        browser.click("As a table");
        assertThat(browser.sees("Interrupted by a change of manager").lines())
                .filteredOn(row -> row.contains("Lost with its worker") || row.contains("Interrupted by"))
                .anyMatch(row -> row.contains("node3"))
                .allMatch(row -> row.contains("Lost with its worker") == row.contains("\tnode3"));
    }

    @Test
    void searchesRejectsAndPartitions() {
        open("executions/" + cluster.survived.execution());

        browser.search("Search rejected rows", "no price ID=55000");
        browser.sees("Matches 1–1 among 12", "Customer 55000");
        browser.screenshot("searched-rejects");
        browser.search("Search rejected rows", SampleNode.PASSWORD);
        browser.sees("No rejected row matches");
        browser.search("Search rejected rows", "process");
        browser.sees("Matches 1–10 among 12");
        browser.click("Next");
        browser.sees("Matches 11–12 among 12");

        browser.click("As a table");
        browser.search("Search partitions", "taken node3");
        browser.seesNo("Split off #");
        browser.sees("Taken over from node3");
    }

    @Test
    void startsAJobAndChangesItsLimitsWhileItRuns() {
        open("jobs");
        browser.click("Start invoices");
        browser.click("Start");
        browser.sees("required keys");
        browser.click("Add parameter");
        browser.press("Month");
        browser.sees("The job does not declare Month.");
        browser.screenshot("start-refused");
        browser.click("Remove parameter");
        browser.type("[name=value]", "2027-02");
        browser.click("Start");

        browser.refreshesUntil("Running", "Time left", "Held to 600 rows/s", "2027-02", "/s\n0/s");
        browser.click("Change limits");
        browser.type("[name=rowsPerSecond]", "1500");
        browser.type("[name=maxPartitions]", "3");
        browser.screenshot("limits");
        browser.click("Apply");
        browser.refreshesUntil("Held to 1,500 rows/s and 3 partitions at once");
        browser.screenshot("running");

        browser.click("Jobs");
        browser.sees("Running now", "invoice · ");
        browser.screenshot("jobs");
        browser.script("history.back()");
        browser.click("Change limits");
        browser.type("[name=rowsPerSecond]", "");
        browser.click("Apply");
        browser.refreshesUntil("Completed", "100%");
    }

    @Test
    void showsTheCallsInFlightAndChangesTheirLimit() {
        long execution = cluster.manager
                .post("/jobs/scores/start", "{}")
                .get("executionId")
                .asLong();
        open("executions/" + execution);
        browser.refreshesUntil("Held to 6 calls in flight", "call\t0 ms\t6\t", "No: a failure may repeat writes");

        browser.click("Change limits");
        browser.type("[name=maxCalls]", "17");
        browser.screenshot("call-limits");
        browser.click("Apply");
        browser.refreshesUntil("Held to 17 calls in flight", "call\t0 ms\t17\t");
        browser.screenshot("calls");

        cluster.manager.post("/jobexecutions/" + execution + "/stop", "{}");
        browser.refreshesUntil("Stopped");
    }

    @Test
    void showsAFailureAndRestartsStopsAndAbandons() {
        long failed = cluster.manager
                .post(
                        "/jobs/ledger/start",
                        "{\"note\": \"<b>late</b>\", \"db.password\": \"%s\"}".formatted(SampleNode.PASSWORD))
                .get("executionId")
                .asLong();
        open("executions/" + failed);
        browser.click("Stack trace");
        assertThat(browser.sees("Step post failed", SampleNode.MARKUP, "<b>late</b>", "\tat "))
                .doesNotContain(SampleNode.PASSWORD);
        browser.screenshot("failed");

        browser.click("Restart");
        await().untilAsserted(() -> assertThat(browser.all("[name=value]"))
                .as("the fields for db.password and note")
                .extracting(field -> field.getDomProperty("type"))
                .containsExactly("password", "text"));
        browser.click("Add parameter");
        browser.press("mode", Keys.TAB, "endless", Keys.ENTER);
        assertThat(browser.refreshesUntil("#" + (failed + 1), "Running", "since this page was opened"))
                .doesNotContain("Time spent");
        browser.screenshot("stock");

        browser.click("Stop");
        browser.click("Stop");
        browser.refreshesUntil("Stopped");
        browser.click("Abandon");
        browser.click("Abandon");
        browser.sees("Abandoned");
        browser.seesNo("Restart");
        open("executions/" + failed);
        browser.sees("This instance went on in execution #" + (failed + 1));
        open("executions");
        browser.sees("Newest first", "Abandoned");
        browser.screenshot("executions");
    }

    @Test
    void showsNodesAndTheAudit() {
        open("nodes");
        browser.sees("node1", "Leader\n", "Serves this page", "Gone", " MB of ", "Live nodes\n2\n");
        browser.screenshot("nodes");
        assertThat(
                        browser.script(
                                "return fetch('settings.json').then(reply => reply.json()).then(all => all.application.clustered)"))
                .as("which keeps the page from offering to recover a job")
                .isEqualTo(true);

        cluster.reserveStock();
        browser.click("Audit");
        browser.sees("Enter a tracking id");
        browser.screenshot("audit-empty");
        browser.type("[name=trackingId]", SampleNode.TRACKING_ID + Keys.ENTER);
        browser.sees("4 runs", "CheckStock", "Cannot reserve " + SampleNode.MARKUP);
        browser.screenshot("audit");
        browser.search("Search runs", "failed node2 reserve");
        browser.sees("1 run\n");
        browser.search("Search runs", "nowhere");
        browser.sees("No run matches");
    }

    @Test
    void makesAndControlsASchedule() {
        cluster.reserveStock();
        open("schedules");
        browser.sees(
                "No job is scheduled", "warehouse.reserve", "On every node", "Cannot reserve " + SampleNode.MARKUP);
        browser.click("New schedule");
        browser.type("[name=job]", "cleanup");
        browser.type("[name=cron]", "0 0 4 29 2 *");
        browser.type("[name=timezone]", "europe/berlin");
        browser.screenshot("new-schedule");
        assertThat(browser.all("#zones [value='Europe/Berlin']")).hasSize(1);
        browser.click("Schedule");

        browser.click("Run now: cleanup");
        browser.click("Run");
        browser.refreshesUntil("Succeeded", "Europe/Berlin");
        browser.doubleClick("Pause: warehouse.reserve");
        browser.sees("Paused");
        browser.screenshot("schedules");
        assertThat(cluster.manager
                        .get("/schedules/details")
                        .at("/0/lastFire/executionId")
                        .isNumber())
                .isTrue();
        for (int width : List.of(390, 1024)) {
            assertFits(width, "schedules");
        }
        browser.click("Resume: warehouse.reserve");
        browser.seesNo("Paused");
        browser.click("Cancel");
        browser.click("Cancel schedule");
        browser.sees("Cancelled");
        assertThat(browser.script("return document.activeElement.closest('tr')?.innerText"))
                .asString()
                .contains("cleanup");
        browser.click("Remove");
        browser.click("Remove");
        browser.sees("No job is scheduled");
    }

    @Test
    void fitsANarrowScreen() {
        for (String view : List.of("jobs", "executions", "executions/" + cluster.survived.execution(), "nodes")) {
            browser.leave();
            open(view);
            browser.sees("As of");
            assertFits(390, view.replace('/', '-'));
            assertFits(1024, view.replace('/', '-'));
        }
    }

    private void assertFits(int width, String view) {
        browser.resize(width);
        browser.screenshot(view + "-" + width);
        assertThat(browser.script("""
                return [document.documentElement, ...document.querySelectorAll('.scroll')]
                  .filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText.slice(0, 40))"""))
                .as("what scrolls sideways in %s at %d px", view, width)
                .isEqualTo(List.of());
    }

    @Test
    void worksByKeyboardInLightAndDark() {
        browser.prefer("light");
        open("jobs");
        browser.sees("cleanup");
        browser.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER);
        browser.sees("Live nodes");
        browser.script("history.back()");
        browser.sees("All jobs");

        browser.press(Keys.TAB, "clea");
        browser.seesNo("invoices");
        browser.press(Keys.TAB);
        assertThat(browser.focused()).as("after the list was drawn again").isEqualTo("cleanup");

        String background = "return getComputedStyle(document.body).backgroundColor";
        Object light = browser.script(background);
        browser.prefer("dark");
        assertThat(browser.script(background)).isNotEqualTo(light);
        browser.click("Light or dark");
        assertThat(browser.script(background)).isEqualTo(light);
        browser.click("Light or dark");
    }

    @Configuration(proxyBeanMethods = false)
    static class SignIn {

        @Bean
        UserDetailsService users() {
            return name ->
                    User.withUsername(name).password("{noop}pw").roles(name).build();
        }
    }

    @Test
    void offersItsControlsOnlyToAnOperator() {
        try (AdminServer server = AdminServer.start(List.of(SignIn.class), AdminServer.WITH_SECURITY)) {
            browser.open(server.url() + "/batch/");
            signIn("GUEST");
            assertThat(browser.sees("Reading needs the role BATCH_READER.")).doesNotContain("{");

            browser.forgetCookies();
            browser.open(server.url() + "/batch/#/jobs?q=quick");
            signIn("BATCH_READER");
            assertThat(browser.sees("quick", "read-only"))
                    .as("the link's own filter")
                    .doesNotContain("failing");
            assertThat(browser.all("main button")).isEmpty();

            browser.forgetCookies();
            browser.click("Nodes");
            browser.sees("You are signed out");
            browser.script("location.reload()");
            signIn("BATCH_OPERATOR");
            browser.click("Jobs");
            browser.click("Start quick");
            browser.click("Start");
            browser.refreshesUntil("quick.step1", "Completed");
        }
    }

    private void signIn(String role) {
        browser.type("[name=username]", role);
        browser.type("[name=password]", "pw" + Keys.ENTER);
    }

    @Test
    void pagesThroughStepsAndDropsAParameterOnARestart() {
        try (AdminServer server = AdminServer.start(List.of(), "batch.admin.max-list-size=1")) {
            long failed = server.run("failing?a=1&b=2", null, "FAILED");
            browser.open(server.url() + "/batch/#/executions/" + failed);
            browser.sees("failing.step1", "1–1 of 2");
            browser.click("Later steps");
            browser.sees("Step failing.step2 failed", "2–2 of 2");
            browser.click("First steps");
            browser.search("Search steps", "FAILED");
            browser.seesNo("1–1 of 2");
            browser.click("failing.step2");
            browser.sees("Step failing.step2 failed");
            browser.screenshot("searched-steps");
            browser.search("Search steps", "step1 failed");
            browser.sees("No step matches");

            browser.click("Restart");
            browser.click("Remove parameter");
            browser.click("Restart");
            browser.sees("#" + (failed + 1), "restart of #" + failed);
            assertThat(server.awaitStatus(failed + 1, "FAILED").get("jobParameters"))
                    .hasToString("{\"a\":\"1\"}");

            server.run("quick", null, "COMPLETED");
            assertThat(server.get("/catalog")
                            .json()
                            .at("/0/lastExecution/executionId")
                            .asLong(0))
                    .as("of the one job that is listed, although another ran later")
                    .isEqualTo(failed + 1);
            browser.open("about:blank");
        }
    }

    @Test
    void beginsEmptyPagesAndFiltersAndOutlivesItsServer() {
        try (AdminServer server = AdminServer.start(
                List.of(), "batch.admin.dashboard-path=/ops/jobs", "batch.admin.base-path=/rest/v1")) {
            String page = server.url() + "/ops/jobs/#/";
            browser.open(page + "executions/7");
            browser.sees("There is no job execution 7");
            browser.screenshot("unknown");
            browser.click("Executions");
            assertThat(browser.sees("Nothing has run yet")).doesNotContain("Audit");
            browser.screenshot("executions-empty");
            browser.click("Schedules");
            browser.sees("No job is scheduled", "No tasks");
            browser.screenshot("schedules-empty");

            server.run("failing", "{}", "FAILED");
            for (int run = 0; run < 20; run++) {
                server.run("quick", "{}", "COMPLETED");
            }
            browser.click("Executions");
            browser.sees("Page 1, 20 executions");
            browser.click("Older");
            browser.sees("Page 2, 1 execution", "failing #1");
            browser.type("[aria-label=Status]", "Completed");
            browser.sees("Page 1, 20 executions");
            browser.type("[type=search]", "fail");
            browser.sees("No execution matches");
            browser.click("Clear the filters");
            browser.sees("quick #21");
            assertThat(browser.all("[type=search]").get(0).getDomProperty("value"))
                    .isEmpty();
        }
        browser.sees("Trying again", "quick #21");
        browser.screenshot("unreachable");
    }
}
