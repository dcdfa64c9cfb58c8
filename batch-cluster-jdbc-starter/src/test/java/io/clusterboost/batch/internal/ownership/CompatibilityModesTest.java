package io.clusterboost.batch.internal.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.CompatibilityMode;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;

/** The owner table and its statements as they are spelled for Oracle and SQL Server. */
class CompatibilityModesTest {

    @ParameterizedTest
    @EnumSource(CompatibilityMode.class)
    void anInstanceIsAcquiredSeizedAndReleased(CompatibilityMode mode) {
        try (TestDatabase h2 = TestDatabase.h2()) {
            OwnerStore owners = new OwnerStore(mode.over(h2), mode.over(h2), "shop");
            Claim first = new Claim("key", "job");
            Claim second = new Claim("key", "job");

            assertThat(owners.acquire(first, "a", "node a")).isTrue();
            assertThat(owners.acquire(second, "b", "node b")).isFalse();
            owners.began(
                    first, new JobExecution(7, new JobInstance(1, "job"), new JobParameters()), "node a", false, false);
            Owner seen = owners.ofThisApplication().get(0);
            assertThat(seen.age()).isBetween(Duration.ZERO, Duration.ofMinutes(1));

            assertThat(owners.seize(seen, second, "b", Duration.ofHours(1))).isTrue();
            assertThat(owners.find("key").orElseThrow().silence()).isGreaterThanOrEqualTo(Duration.ofHours(1));
            assertThat(owners.fence(first)).isFalse();
            assertThat(owners.requestStop("key", 7)).contains(7L);
            assertThat(owners.isStopWanted(second)).isTrue();

            owners.release(second);
            assertThat(owners.find("key")).isEmpty();
        }
    }
}
