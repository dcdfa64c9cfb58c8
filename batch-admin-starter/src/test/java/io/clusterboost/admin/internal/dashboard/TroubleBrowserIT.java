package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.admin.AdminServer;
import io.clusterboost.admin.SampleJobs;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.test.TcpProxy;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import tools.jackson.databind.JsonNode;

/**
 * The dashboard when things go wrong, on two nodes with PostgreSQL. The worker can be cut off from the database. The other
 * lacks the job {@code copy}, and is reached through a proxy with a path prefix, under HTTP Basic.
 */
@Tag("servers")
@ExtendWith(Browser.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TroubleBrowserIT {

    private static final String NEVER_SOON = "{\"cron\": \"0 0 4 29 2 *\"}";

    @Configuration(proxyBeanMethods = false)
    static class Copy {

        @Bean
        Job copy(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
            return new JobBuilder("copy", repository)
                    .validator(new DefaultJobParametersValidator(new String[0], new String[] {"rejectLimit"}))
                    .start(steps.named("rows")
                            .read(read.table("source"))
                            .write(write.table("copied"))
                            .chunkSize(10)
                            .build())
                    .build();
        }
    }

    @Configuration(proxyBeanMethods = false)
    static class Basic {

        @Bean
        SecurityFilterChain filters(HttpSecurity http) {
            return http.authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
                    .httpBasic(Customizer.withDefaults())
                    .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                    .build();
        }
    }

    private final TestDatabase database = TestDatabase.postgres();
    private final Browser browser;
    private final TcpProxy wire;
    private final AdminServer worker;
    private final AdminServer other;
    private final PrefixProxy proxy;

    TroubleBrowserIT(Browser browser) throws IOException {
        this.browser = browser;
        database.execute(
                "create table source as select id from generate_series(1, 100000) id",
                "alter table source add primary key (id)",
                "create table copied (like source)");
        URI address = URI.create(database.url().substring("jdbc:".length()));
        wire = TcpProxy.to(address.getHost(), address.getPort());
        worker = start(database.through(wire.port()), List.of(Copy.class), "batch.jobs.copy.rows-per-second=100");
        other = start(database, List.of(Basic.class, DashboardBrowserIT.SignIn.class), AdminServer.WITH_SECURITY);
        proxy = new PrefixProxy(other.url());
    }

    private static AdminServer start(TestDatabase database, List<Class<?>> configurations, String property) {
        return AdminServer.start(
                configurations,
                Stream.concat(Stream.of(database.springProperties()), Stream.of(property))
                        .toArray(String[]::new));
    }

    @AfterEach
    void leave() {
        wire.repair();
        proxy.losesReplies = false;
        browser.leave();
        worker.get("/schedules").json().findValuesAsString("id").forEach(id -> worker.delete("/schedules/" + id));
    }

    @AfterAll
    void stop() {
        proxy.close();
        other.close();
        worker.close();
        wire.close();
        database.close();
    }

    private void open(String view) {
        browser.open(proxy.url().replace("//", "//BATCH_OPERATOR:pw@") + "/batch/#/" + view);
    }

    private String schedule(String job, String when) {
        return "/schedules/"
                + worker.post("/jobs/" + job + "/schedule", when)
                        .json()
                        .get("id")
                        .asString();
    }

    private JsonNode details() {
        return worker.get("/schedules/details").json().get(0);
    }

    @Test
    void theLatestExecutionMayBeTheRestartOfAnOldInstance() {
        long old = worker.run("failing", "{}", "FAILED");
        long newer = worker.run("failing?ok=true", null, "COMPLETED");
        open("jobs?q=failing");
        browser.sees("Completed\n#" + newer);

        long restart = worker.post("/jobexecutions/" + old + "/restart").executionId();

        browser.sees("Failed\n#" + restart);
        browser.click("failing");
        assertThat(browser.sees("Newest first", "failing #" + old))
                .containsSubsequence("failing #" + restart, "failing #" + newer, "failing #" + old);
    }

    @Test
    void findsWhatTheListShowsButNoSecret() {
        long wanted = worker.run("failing", "{\"file\": \"/in/Größe_7.csv\", \"db.password\": \"hunter2\"}", "FAILED");
        worker.run("quick", "{}", "COMPLETED");
        open("executions");

        for (String search : List.of("GRÖßE_7", "file=/in/", "login refused", "failing #" + wanted)) {
            browser.type("[type=search]", "hunter2");
            browser.sees("No execution matches");
            browser.type("[type=search]", search);
            browser.sees("failing #" + wanted);
            browser.seesNo("quick #");
        }
    }

    @Test
    void searchesFarBackAndForgetsWhatIsPurged() {
        long old = worker.run("numbered?file=needle.csv", null, "COMPLETED");
        database.execute("""
                insert into BATCH_JOB_EXECUTION (JOB_EXECUTION_ID, JOB_INSTANCE_ID, CREATE_TIME, STATUS)
                select 500000, JOB_INSTANCE_ID, now(), 'FAILED' from BATCH_JOB_EXECUTION where JOB_EXECUTION_ID =\s""" + old);
        try {
            open("executions?q=needle");
            browser.sees("numbered #" + old);
            open("jobs?q=numbered");
            browser.sees("#500000");
        } finally {
            database.execute("delete from BATCH_JOB_EXECUTION where JOB_EXECUTION_ID = 500000");
        }

        browser.refreshesUntil("Completed\n#" + old);
    }

    @Test
    void findsAnExecutionByTheDateAndTheStatusThatItShows() {
        long running = worker.run("waiting", "{}", "STARTED");
        long earlier = worker.run("quick", "{}", "COMPLETED");
        database.execute(
                "update BATCH_JOB_EXECUTION set START_TIME = '2020-02-20 12:00' where JOB_EXECUTION_ID = " + earlier);
        open("executions");

        browser.type("[type=search]", "running");
        browser.sees("waiting #" + running, "Page 1, 1 execution");
        browser.type("[type=search]", "2020-02-20");
        browser.sees("quick #" + earlier, "Page 1, 1 execution");
        worker.bean(SampleJobs.class).release(running);
        worker.awaitStatus(running, "COMPLETED");
    }

    @Test
    void namesAParameterThatTheJobDoesNotTake() {
        browser.open(worker.url() + "/batch/#/jobs");
        browser.click("Start copy");
        browser.type("[name=name]", "rejectlimit");
        browser.type("[name=value]", "5" + Keys.ENTER);

        String refusal = "The job has no parameter 'rejectlimit'. It takes rejectLimit";
        browser.sees(refusal);
        assertThat(worker.post("/jobs/copy/schedule", "{\"jobParameters\": {\"rejectlimit(long)\": \"5\"}}")
                        .body())
                .contains(refusal);
        assertThat(worker.get("/executions?q=rejectlimit").json().get("items")).isEmpty();
    }

    @Test
    void showsAnUnfitValueInQuotesAndWhatIsAllowed() {
        open("jobs");
        browser.click("Start quick");
        browser.type("[name=name]", "rejectLimit(long)");
        browser.type("[name=value]", "1,000  " + Keys.ENTER);
        browser.sees("The parameter 'rejectLimit' must be a whole number such as 1000, not \"1,000  \"");

        browser.type("[name=name]", "token(date)");
        browser.type("[name=value]", "abc" + Keys.ENTER);
        browser.sees("The parameter 'token' must be a date such as 2027-01-31, not \"******\"");
        assertThat(worker.get("/executions?q=rejectLimit").json().get("items")).isEmpty();
    }

    @Test
    void reportsNoFailureOfAnActionThatHasTakenEffect() {
        long running = worker.run("waiting", "{}", "STARTED");
        open("executions/" + running);
        browser.click("Stop");
        worker.post("/jobexecutions/" + running + "/stop");
        worker.awaitStatus(running, "STOPPED");
        browser.click("Stop");
        browser.sees("#" + running + " is stopped");

        browser.click("Abandon");
        proxy.losesReplies = true;
        browser.click("Abandon");
        browser.sees("This may have taken effect", "Abandoned");
        proxy.losesReplies = false;
        browser.click("Abandon");
        browser.seesNo("It can then never be restarted");
    }

    @Test
    void showsWhyAnExecutionWasRecovered() {
        long dead = worker.run("quick", "{}", "COMPLETED");
        String longAgo = "now() - interval '2 days'";
        database.execute(
                "update BATCH_STEP_EXECUTION set END_TIME = %1$s, LAST_UPDATED = %1$s where JOB_EXECUTION_ID = %2$d"
                        .formatted(longAgo, dead),
                "update BATCH_JOB_EXECUTION set STATUS = 'STARTED', END_TIME = null, CREATE_TIME = %s where JOB_EXECUTION_ID = %d"
                        .formatted(longAgo, dead));
        open("executions/" + dead);

        browser.click("Recover");
        browser.click("Mark as failed");

        assertThat(browser.sees("The job failed")).containsIgnoringCase("recover");
    }

    @Test
    void showsAScheduleAsOverdueWhenNoNodeHasItsJob() {
        schedule("quick", "{\"initialDelay\": 2, \"interval\": 60}");
        database.execute("""
                insert into cb_schedule (schedule_id, application, job_name, config, time_zone, status, created_at)
                select 'orphan', application, 'retired', replace(config, 'quick', 'retired'), time_zone, status, created_at - 300000
                from cb_schedule""");

        open("schedules");

        browser.sees("Overdue\nThis node does not have the job");
        browser.screenshot("overdue");
    }

    @Test
    void saysThatAFireWasPassedOver() {
        schedule("quick", "{\"initialDelay\": 2, \"interval\": 600}");
        open("schedules");
        assertThat(browser.sees("Scheduled")).doesNotContain("passed over");

        // As if it had been made an hour ago, and no node had been up since.
        database.execute("""
                insert into cb_schedule (schedule_id, application, job_name, config, time_zone, status, created_at)
                select 'missed', application, job_name, config, time_zone, status, created_at - 3600000
                from cb_schedule""");

        assertThat(browser.refreshesUntil("was passed over")).containsOnlyOnce("The fire of ");
        assertThat(worker.get("/schedules/missed").json().get("jobExecutionIds"))
                .isEmpty();
    }

    @Test
    void keepsAScheduleInViewWhoseTimeHasPassedInItsPause() {
        worker.post("/scheduler/pause");
        worker.post(schedule("quick", "{}") + "/pause");
        worker.post("/scheduler/resume");
        open("schedules");

        browser.click("Resume: quick");

        browser.refreshesUntil("its time passed in the pause", "Done");
        browser.screenshot("passed-in-pause");
    }

    @Test
    void runsAgainWithTheSameValuesAndTypes() {
        long first = worker.run("quick", "{\"day(date)\": \"2027-01-31\", \"token\": \"abcd\"}", "COMPLETED");
        open("executions/" + first);

        browser.click("Run again");
        assertThat(browser.all(".parameter input"))
                .extracting(field -> field.getDomProperty("value"))
                .containsExactly("day(date)", "2027-01-31", "token", "");
        browser.click("Start");

        browser.sees("#" + (first + 1));
        assertThat(worker.get("/executions/" + (first + 1)).json().get("parameterTypes"))
                .hasToString("{\"day\":\"date\"}");
    }

    @Test
    void doesNotAbandonWhatSomeoneHasRestarted() {
        long stopped = worker.run("waiting", "{}", "STARTED");
        worker.post("/jobexecutions/" + stopped + "/stop");
        open("executions/" + stopped);
        browser.click("Abandon");

        long restart = worker.post("/jobexecutions/" + stopped + "/restart").executionId();
        browser.click("Abandon");

        browser.sees("It has been restarted meanwhile, as #" + restart);
        worker.post("/jobexecutions/" + stopped + "/abandon").refusal(400, "JobExecutionIsRunningException");
        worker.awaitStatus(stopped, "STOPPED");
        worker.post("/jobexecutions/" + restart + "/stop");
        browser.script("location.hash = '#/jobs'");
        browser.seesNo("restarted meanwhile");
    }

    @Test
    void runsOnceAfterALostReply() {
        String schedule = schedule("quick", NEVER_SOON);
        open("schedules");
        browser.click("Run now: quick");
        proxy.losesReplies = true;
        browser.click("Run");
        browser.sees("This may have taken effect", "Succeeded");

        proxy.losesReplies = false;
        browser.click("Close");
        browser.click("Run now: quick");
        browser.click("Run");

        browser.sees("quick will run now");
        await().during(Duration.ofSeconds(1))
                .until(() -> worker.get(schedule).json().get("jobExecutionIds").size() == 1);
    }

    @Test
    void givesANodeOneName() {
        worker.post(schedule("quick", NEVER_SOON) + "/run");
        open("schedules");
        Matcher node = Pattern.compile("\non (\\S+)").matcher(browser.refreshesUntil("Succeeded"));

        browser.click("Nodes");

        assertThat(node.find()).isTrue();
        assertThat(browser.sees("Live nodes").lines()).contains(node.group(1));
    }

    @Test
    void saysThatACancelCameTooLate() {
        long failed = worker.run("failing", "{}", "FAILED");
        String schedule = "/schedules/"
                + worker.post(
                                "/jobexecutions/" + failed + "/schedule",
                                "{\"initialDelay\": 600, \"jobParameters\": {\"ok\": \"true\"}}")
                        .json()
                        .get("id")
                        .asString();
        open("schedules");
        browser.click("Cancel");

        worker.post(schedule + "/run");
        browser.refreshesUntil("Done");
        browser.click("Cancel schedule");

        browser.sees("It has already run");
    }

    @Test
    void refusesToRunAJobThatItLacks() {
        schedule("copy", NEVER_SOON);
        open("schedules");
        browser.sees("This node does not have the job");

        browser.click("Run now: copy");
        browser.click("Run");

        browser.sees("This node does not have the job 'copy'");
        assertThat(details().get("lastFire").isNull()).isTrue();
    }

    @Test
    void doesNotCountASilentNodeAsLive() {
        String[] settings = Stream.concat(
                        Stream.of(database.springProperties()),
                        Stream.of(AdminServer.WITHOUT_IGNITE, "cluster.enabled=true", "spring.application.name=leased"))
                .toArray(String[]::new);
        try (AdminServer viewer = AdminServer.start(List.of(), settings)) {
            // A node whose lease of ten minutes has not ended yet, but which has missed its heartbeats.
            database.execute("""
                    insert into cb_node (node_id, cluster_name, node_name, port, certificate, started_at, heartbeat_at, lease_millis, dead)
                    select 'frozen', cluster_name, 'frozen', 0, certificate, started_at, heartbeat_at - 450000, 600000, 0
                    from cb_node""");

            browser.open(viewer.url() + "/batch/#/nodes");

            browser.refreshesUntil("Live nodes\n1\n", "1 silent, none recently gone", "Silent", "last heard");
            browser.open("about:blank");
        }
    }

    @Test
    void namesAnExhaustedPoolAndNotTheDatabase() throws SQLException {
        String cause = "The database answers, but this node's connection pool has no free connection.";
        HikariDataSource pool = worker.bean(DataSource.class).unwrap(HikariDataSource.class);
        long patience = pool.getConnectionTimeout();
        browser.open(worker.url() + "/batch/#/jobs");
        browser.sees("All jobs");

        List<Connection> taken = new ArrayList<>();
        try {
            while (taken.size() < pool.getMaximumPoolSize()) {
                taken.add(pool.getConnection());
            }
            pool.getHikariConfigMXBean().setConnectionTimeout(250);

            browser.sees(cause + " This is the state of");
            assertThat(worker.get("/executions").json().get("message").asString())
                    .startsWith(cause);
        } finally {
            pool.getHikariConfigMXBean().setConnectionTimeout(patience);
            taken.forEach(JdbcUtils::closeConnection);
        }
        browser.seesNo(cause);
    }

    @Test
    void namesALostDatabaseAndShowsHowOldTheFiguresAre() {
        schedule("quick", NEVER_SOON);
        long copy = worker.run("copy", "{}", "STARTED");
        browser.open(worker.url() + "/batch/#/executions/" + copy);
        browser.sees("Partitions by node", "lately");
        browser.click("Schedules");
        browser.sees("Run now");

        wire.blackhole();
        browser.sees("The database does not answer. This is the state of");
        browser.click("Pause: quick");
        browser.sees("Nothing was changed");
        browser.screenshot("outage");

        open("executions/" + copy);
        String silent = browser.sees("These figures are", "last saved", "Not heard from", "Time left\n–");
        assertThat(silent)
                .as("a snapshot that is younger than the silence")
                .doesNotContainPattern("Snapshot\n[0-4] s\n");
        browser.screenshot("silent");

        wire.repair();
        browser.seesNo("These figures are");
        assertThat(details().get("paused").asBoolean()).isFalse();
        worker.post("/jobexecutions/" + copy + "/stop");
        worker.awaitStatus(copy, "STOPPED");
    }
}
