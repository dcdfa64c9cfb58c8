package io.clusterboost.contracts.example;

import io.clusterboost.contracts.Sandbox;
import io.clusterboost.contracts.SourceContract;
import io.clusterboost.readers.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

class FolderSourceIT extends SourceContract<Path> {

    @Override
    protected List<Path> createInput(Sandbox sandbox) throws IOException {
        List<Path> files = new ArrayList<>();
        for (int number = 1000; number < 1200; number++) {
            files.add(Files.createFile(sandbox.folder().resolve("scan-" + number)));
        }
        return files;
    }

    @Override
    protected Source<Path> source(Sandbox sandbox) {
        return new FolderSource(sandbox.folder());
    }
}
