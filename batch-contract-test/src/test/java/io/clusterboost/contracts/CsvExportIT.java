package io.clusterboost.contracts;

import io.clusterboost.writers.Sink;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

class CsvExportIT extends SinkContract<Integer> {

    @Override
    protected Sink<Integer> sink(Sandbox sandbox) {
        return new Writers(sandbox.dataSource())
                .csv(file(sandbox), Integer.class)
                .noHeader();
    }

    @Override
    protected Integer item(int number) {
        return number;
    }

    @Override
    protected List<Integer> published(Sandbox sandbox) throws IOException {
        return Files.exists(file(sandbox))
                ? Files.readAllLines(file(sandbox)).stream().map(this::numberIn).toList()
                : List.of();
    }

    @Override
    protected List<Path> leftovers(Sandbox sandbox) throws IOException {
        try (Stream<Path> files = Files.list(sandbox.folder())) {
            return files.filter(other -> !other.equals(file(sandbox))).toList();
        }
    }

    int numberIn(String line) {
        return Integer.parseInt(line);
    }

    static Path file(Sandbox sandbox) {
        return sandbox.folder().resolve("numbers.csv");
    }
}
