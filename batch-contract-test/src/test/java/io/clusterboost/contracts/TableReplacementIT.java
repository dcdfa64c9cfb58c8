package io.clusterboost.contracts;

import io.clusterboost.writers.Sink;
import io.clusterboost.writers.Writers;
import java.util.List;
import org.springframework.jdbc.core.DataClassRowMapper;

class TableReplacementIT extends SinkContract<TableReplacementIT.Rate> {

    public record Rate(int id, String name) {}

    @Override
    protected void createTarget(Sandbox sandbox) {
        sandbox.jdbc().execute("create table rates (id int primary key, name varchar(20))");
    }

    @Override
    protected Sink<Rate> sink(Sandbox sandbox) {
        return new Writers(sandbox.dataSource()).table("rates", Rate.class).replace();
    }

    @Override
    protected Rate item(int number) {
        return new Rate(number, "rate " + number);
    }

    @Override
    protected List<Rate> published(Sandbox sandbox) {
        return sandbox.jdbc().query("select * from rates order by id", new DataClassRowMapper<>(Rate.class));
    }

    @Override
    protected List<?> leftovers(Sandbox sandbox) {
        return sandbox.jdbc().queryForList("select tablename from pg_tables where tablename like 'cb_staging%'");
    }
}
