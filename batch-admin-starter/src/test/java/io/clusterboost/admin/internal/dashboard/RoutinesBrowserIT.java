package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.admin.RoutineJobs;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;

@Tag("servers")
@ExtendWith(Browser.Shared.class)
class RoutinesBrowserIT {

    @Test
    void operatesARoutineFromItsGridAndAsksBeforeARepeat(Browser browser) {
        try (AdminServer server = AdminServer.start(List.of(RoutineJobs.class))) {
            browser.open(server.url() + "/batch#/routines?to=2026-01-14");
            browser.click("Backfill");
            browser.script("document.querySelector('[name=from]').value = '2026-01-12';"
                    + "document.querySelector('[name=to]').value = '2026-01-13'");
            browser.click("Start backfill");
            browser.sees("Failed", "Waiting", "Completed");
            browser.click("statements on 2026-01-13: Waiting");
            browser.sees("It waits for fees.");
            browser.screenshot("routine");
            browser.type("[type=search]", "failed fees");
            browser.click("fees on 2026-01-13");
            browser.click("Pass over");
            browser.click("Pass over");
            browser.click("statements on 2026-01-13: Completed");

            long first = server.run("quick", null, "COMPLETED");
            browser.open(server.url() + "/batch#/jobs");
            browser.click("Start rates");
            browser.type("[placeholder=Required]", "2026-02-30" + Keys.ENTER);
            browser.sees("The parameter 'day' must be a date such as 2027-01-31, not \"2026-02-30\"");
            browser.click("Close");

            browser.click("Start quick");
            browser.click("Start");
            browser.sees("Execution #" + first + " had the same parameters");
            browser.script("document.querySelector('[name=repeat]').click()");
            browser.click("Start");
            browser.sees("#" + (first + 1), "Completed");
            browser.leave();
        }
    }
}
