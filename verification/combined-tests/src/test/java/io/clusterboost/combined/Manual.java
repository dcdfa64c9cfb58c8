package io.clusterboost.combined;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the manual, so that a test does what a reader is told to do. */
final class Manual {

    private Manual() {}

    static String page(String name) {
        try {
            return Files.readString(Path.of("../../docs", name));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The code blocks under a heading, up to the next. */
    static List<String> blocks(String page, String heading) {
        String section = page(page).split("\n## " + heading + "\n", 2)[1].split("\n## ", 2)[0];
        return Pattern.compile("(?s)```\\w+\n(.*?)```")
                .matcher(section)
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
