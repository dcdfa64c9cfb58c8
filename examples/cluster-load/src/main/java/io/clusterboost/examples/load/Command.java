package io.clusterboost.examples.load;

import io.clusterboost.mapping.ChangedRunException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;

/** A command line without Spring's {@code --name=value} options. */
record Command(Verb verb, Map<String, String> values) {

    static final String USAGE = """
            Usage: java -jar cluster-load.jar COMMAND [--spring.datasource.url=... --cluster.expected-nodes=N ...]
              csv file=F table=T [run=LABEL]   load a CSV file with a header into an existing table
              copy from=S to=T [run=LABEL]     copy a table, matching columns by name
              export from=S file=F [run=LABEL] write a table to a CSV file, in the order of its key
              node                             join the cluster and serve until stopped
              demo [keep=true]                 load a million rows with three nodes, and kill two of them
            For a row whose key is in the table, csv and copy take mode=upsert or mode=ignore.
            With rejectLimit=N they set up to N bad rows aside, and write those to a file.
            A refused restart may name a code, and acceptChange=CODE then goes on regardless.
            sequential=true always keeps the source's order; anyOrder=true is your word that it does not matter.
            copy also takes ignore=A,B for columns to leave out, and zone=ID.
            export takes separator=C, charset=NAME, and forPrograms=true to leave formulas unguarded.
            For a file that does not settle them itself, csv also takes:
              separator=C quote=C|none charset=NAME decimalMark=C dayFirst=true monthFirst=true dateFormat=PATTERN
              zone=ID nullMarkers=A,B noHeader=true columns=A,B ignore=A,B maxRowBytes=N""";

    enum Verb {
        CSV,
        COPY,
        EXPORT,
        NODE,
        DEMO;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        List<String> required() {
            return switch (this) {
                case CSV -> List.of("file", "table");
                case COPY -> List.of("from", "to");
                case EXPORT -> List.of("from", "file");
                case NODE, DEMO -> List.of();
            };
        }

        List<String> optional() {
            return switch (this) {
                case CSV -> List.of("run", "mode", "rejectLimit", "sequential", "anyOrder");
                case COPY -> List.of("run", "mode", "rejectLimit", "sequential", "anyOrder", "ignore", "zone");
                case EXPORT -> List.of("run", "separator", "charset", "forPrograms");
                case DEMO -> List.of("keep");
                case NODE -> List.of();
            };
        }

        boolean accepts(String name) {
            boolean loads = !required().isEmpty();
            return (loads && name.equals(ChangedRunException.ACCEPT_PARAMETER))
                    || required().contains(name)
                    || optional().contains(name)
                    || (this == CSV && CsvSettings.has(name));
        }
    }

    static final class UsageException extends RuntimeException {

        private static final long serialVersionUID = 1L;

        UsageException(String message) {
            super(message);
        }
    }

    static boolean asksForHelp(String... arguments) {
        return Stream.of(arguments).anyMatch(Set.of("help", "--help", "-h")::contains);
    }

    static Command parse(String... arguments) {
        List<String> words =
                Stream.of(arguments).filter(word -> !word.startsWith("--")).toList();
        if (words.isEmpty()) {
            throw new UsageException("No command given");
        }
        Verb verb = Stream.of(Verb.values())
                .filter(known -> known.word().equals(words.get(0)))
                .findFirst()
                .orElseThrow(() -> new UsageException("Unknown command: " + words.get(0)));
        Map<String, String> values = new TreeMap<>();
        for (String word : words.subList(1, words.size())) {
            String[] pair = word.split("=", 2);
            if (!verb.accepts(pair[0])) {
                throw new UsageException(verb.word() + " does not take " + pair[0]);
            }
            if (pair.length < 2 || pair[1].isEmpty() || values.put(pair[0], pair[1]) != null) {
                throw new UsageException(pair[0] + "= needs exactly one value");
            }
        }
        for (String name : verb.required()) {
            if (!values.containsKey(name)) {
                throw new UsageException(verb.word() + " needs " + name + "=");
            }
        }
        if (!LoadJobs.MODES.containsKey(values.getOrDefault("mode", "insert"))) {
            throw new UsageException("mode= is insert, upsert or ignore");
        }
        if (!values.getOrDefault("rejectLimit", "0").matches("\\d{1,18}")) {
            throw new UsageException("rejectLimit= is a number of rows");
        }
        for (String flag : List.of("keep", "sequential", "anyOrder")) {
            if (!values.getOrDefault(flag, "false").matches("true|false")) {
                throw new UsageException(flag + "= is true or false");
            }
        }
        values.forEach(CsvSettings::check);
        return new Command(verb, values);
    }

    /**
     * A run is named by its source, target and label. Were a setting or a spelling part of the name, changing it after a
     * failure would load the committed rows again. A file's path is made absolute, so that the other nodes find it.
     *
     * @param fullName gives a table's one full name
     */
    JobParameters parameters(UnaryOperator<String> fullName) {
        JobParametersBuilder parameters = new JobParametersBuilder();
        values.forEach((name, value) -> {
            switch (name) {
                case "file" ->
                    parameters.addString(
                            name, Path.of(value).toAbsolutePath().normalize().toString());
                case "table", "from", "to" -> parameters.addString(name, fullName.apply(value));
                default -> parameters.addString(name, value, name.equals("run"));
            }
        });
        return parameters.toJobParameters();
    }
}
