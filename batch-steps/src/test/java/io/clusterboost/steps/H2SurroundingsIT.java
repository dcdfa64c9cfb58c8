package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import java.util.List;

class H2SurroundingsIT extends SurroundingsContract {

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.h2(), List.of());
    }

    @Override
    String settingZone(String offset) {
        return "set time zone '" + offset + "'";
    }

    @Override
    String minuteInSession() {
        return "extract(minute from cast(timestamp with time zone '2026-01-01 00:00:00+00' as timestamp))";
    }

    @Override
    String settingTenant(String tenant) {
        return "set @tenant = '" + tenant + "'";
    }

    @Override
    String tenantsView() {
        rig.database.execute("create view v" + sales + " as select * from " + sales + " where region = @tenant");
        return "v" + sales;
    }

    @Override
    List<String> clocks() {
        return List.of(
                "now()",
                "current_timestamp",
                "localtimestamp(3)",
                "current_date",
                "curdate()",
                "current_time",
                "localtime");
    }
}
