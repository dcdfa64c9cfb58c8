package io.clusterboost.contracts;

import io.clusterboost.writers.Sink;
import io.clusterboost.writers.Writers;

class JsonLinesExportIT extends CsvExportIT {

    @Override
    protected Sink<Integer> sink(Sandbox sandbox) {
        return new Writers(sandbox.dataSource()).jsonLines(file(sandbox), Integer.class);
    }

    @Override
    int numberIn(String line) {
        return Integer.parseInt(line.replaceFirst("^\\{\"value\":(.*)}$", "$1"));
    }
}
