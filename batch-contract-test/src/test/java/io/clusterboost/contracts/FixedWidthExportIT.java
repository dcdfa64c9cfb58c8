package io.clusterboost.contracts;

import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.writers.Sink;
import io.clusterboost.writers.Writers;

class FixedWidthExportIT extends CsvExportIT {

    @Override
    protected Sink<Integer> sink(Sandbox sandbox) {
        return new Writers(sandbox.dataSource())
                .fixedWidth(file(sandbox), Integer.class, new FixedLayout().digits("number", 9));
    }
}
