package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.admin.RoutineJobs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("servers")
class RoutinesBrowserIT {

    @Test
    void operatesARoutineFromItsGridAndAsksBeforeARepeat(@TempDir Path downloads) {
        try (AdminServer server = AdminServer.start(List.of(RoutineJobs.class));
                Browser browser = new Browser(downloads)) {
            browser.open(server.url() + "/batch#/routines?to=2026-01-14");
            browser.click("Backfill");
            browser.script("document.querySelector('[name=from]').value = '2026-01-12';"
                    + "document.querySelector('[name=to]').value = '2026-01-13'");
            browser.click("Start backfill");
            browser.sees("Failed", "Waiting", "Completed");
            browser.click("statements on 2026-01-13: Waiting");
            browser.sees("It waits for fees.");
            browser.screenshot("routine");
            browser.click("fees on 2026-01-13: Failed");
            browser.click("Pass over");
            browser.click("Pass over");
            browser.click("statements on 2026-01-13: Completed");

            long first = server.run("quick", null, "COMPLETED");
            browser.open(server.url() + "/batch#/jobs");
            browser.click("Start quick");
            browser.click("Start");
            browser.sees("Execution #" + first + " had the same parameters");
            browser.script("document.querySelector('[name=repeat]').click()");
            browser.click("Start");
            browser.sees("#" + (first + 1), "Completed");
            assertThat(browser.errors()).isEmpty();
        }
    }
}
