package io.clusterboost.contracts.example;

import io.clusterboost.contracts.Sandbox;
import io.clusterboost.contracts.SinkContract;
import io.clusterboost.contracts.example.LedgerSink.Entry;
import io.clusterboost.writers.Sink;
import java.util.List;
import org.springframework.jdbc.core.DataClassRowMapper;

class LedgerSinkIT extends SinkContract<Entry> {

    @Override
    protected void createTarget(Sandbox sandbox) {
        sandbox.jdbc().execute("create table ledger (id int, cents bigint)");
        sandbox.jdbc().execute("create table ledger_staging (run varchar(36), id int, cents bigint)");
    }

    @Override
    protected Sink<Entry> sink(Sandbox sandbox) {
        return new LedgerSink(sandbox.dataSource());
    }

    @Override
    protected Entry item(int number) {
        return new Entry(number, 100L * number);
    }

    @Override
    protected List<Entry> published(Sandbox sandbox) {
        return sandbox.jdbc().query("select * from ledger order by id", new DataClassRowMapper<>(Entry.class));
    }

    @Override
    protected List<?> leftovers(Sandbox sandbox) {
        return sandbox.jdbc().queryForList("select * from ledger_staging");
    }
}
