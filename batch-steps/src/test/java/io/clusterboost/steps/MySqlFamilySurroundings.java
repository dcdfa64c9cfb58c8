package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What MariaDB and MySQL spell alike. */
abstract class MySqlFamilySurroundings extends SurroundingsContract {

    private Writers restricted;

    @Override
    StepRig newRig() {
        return new StepRig(database(), List.of());
    }

    @Override
    String settingZone(String offset) {
        return "set time_zone = '" + offset + "'";
    }

    @Override
    String minuteInSession() {
        return "minute(from_unixtime(1767225600))";
    }

    @Override
    String settingTenant(String tenant) {
        return "set @tenant = '" + tenant + "'";
    }

    @Override
    String tenantsView() {
        rig.database.execute(
                "create function f" + sales + "() returns varchar(10) deterministic return @tenant",
                "create view v" + sales + " as select * from " + sales + " where region = f" + sales + "()");
        return "v" + sales;
    }

    @Override
    List<String> clocks() {
        return List.of(
                "now()",
                "now(6)",
                "sysdate()",
                "current_timestamp",
                "localtime",
                "curdate()",
                "current_date",
                "curtime()",
                "utc_timestamp(3)",
                "utc_date",
                "utc_time()",
                "unix_timestamp()");
    }

    @Test
    void aUserWhoCannotSeeTheStorageStillNoticesATruncate() {

        assertThat(refusal(truncatedUpsert(withoutRights()))).hasMessageContaining("committed 40 rows");
    }

    @Test
    void numbersThatAreGivenAgainAfterATruncateDoNotHideIt() {
        assertThat(refusal(numberedAndInterruptedBy(() -> {
                    truncate();
                    fill(copies, 100, n -> "null, 'new', 'other'");
                })))
                .hasMessageContaining("committed 40 rows");
    }

    @Test
    void theApplicationMayWorkOnNumberedRowsWhileTheStepRuns() {
        finish(numberedAndInterruptedBy(() -> rig.database.execute("update " + copies + " set state = 'seen'")));

        assertThat(rowsIn(copies)).isEqualTo(40);
    }

    private ParallelStepBuilder numberedAndInterruptedBy(Runnable event) {
        copies = table("id int auto_increment primary key, state varchar(5) default 'new', region varchar(10)");
        return copy(
                salesInterruptedBy(event),
                withoutRights().table(copies, Sale.class).without("id"));
    }

    @Override
    Writers withoutRights() {
        if (restricted == null) {
            TestDatabase user = rig.database.createUser();
            rig.database.execute("grant all on " + rig.database.name() + ".* to " + user.username());
            restricted = write.using(user.dataSource());
        }
        return restricted;
    }

    abstract TestDatabase database();
}
