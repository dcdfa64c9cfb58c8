package io.clusterboost.examples.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("mysql")
class MySqlLoadIT {

    @Test
    void aFileThatIsLoadedAndExportedIsTheSame(@TempDir Path folder) throws IOException {
        Path in =
                Files.writeString(folder.resolve("in.csv"), "id,title,price\n1,\"Salt, and the Sea\",12.50\n2,Grün,\n");
        Path out = folder.resolve("out.csv");
        try (TestDatabase database = TestDatabase.mysql();
                Nodes nodes = Nodes.of(Application.of(ClusterLoad.class).withDatabase(database))) {
            database.execute("create table films(id int primary key, title varchar(40), price decimal(6, 2))");

            Node load = nodes.start("csv", "file=" + in, "table=films");
            assertThat(load.awaitExit()).as(load::output).isZero();
            Node export = nodes.start("export", "from=films", "file=" + out);
            assertThat(export.awaitExit()).as(export::output).isZero();
        }

        assertThat(out).hasSameTextualContentAs(in);
    }
}
