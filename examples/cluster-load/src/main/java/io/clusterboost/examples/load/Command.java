package io.clusterboost.examples.load;

import io.clusterboost.mapping.ChangedRunException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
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
              jsonl file=F table=T [run=LABEL] load a JSON Lines file, whose keys are the columns
              copy from=S to=T [run=LABEL]     copy a table, matching columns by name
              export from=S file=F [run=LABEL] write a table in key order, as JSON Lines if F ends in .jsonl, else as CSV
              node                             join the cluster and serve until stopped
              demo [keep=true]                 load a million rows with three nodes, and kill two of them
            For a row whose key is in the table, csv, jsonl and copy take mode=upsert or mode=ignore.
            mode=replace makes the table equal to the input, all at once; shrink=true lets that remove most rows.
            With rejectLimit=N they set up to N bad rows aside, and write those to a file, which rejectFile=F names.
            A refused restart may name a code, and acceptChange=CODE then goes on regardless.
            sequential=true always keeps the source's order; anyOrder=true is your word that it does not matter.
            copy also takes ignore=A,B for columns to leave out, and zone=ID.
            With since=COLUMN it upserts the rows whose timestamp says that they have changed since its last run.
            copy and export read another database with --source.url, --source.username and --source.password.
            An export to CSV takes separator=C, charset=NAME, and forPrograms=true to leave formulas unguarded.
            With staged=true, csv and jsonl first copy the file into the database, so that no other node needs it.
            A file is a path or s3://bucket/key; --batch.s3.endpoint=URL names a service other than AWS.
            A file to load may also be a quoted pattern or an http(s):// address. If it does not settle them itself, give:
              charset=NAME decimalMark=C dayFirst=true monthFirst=true dateFormat=PATTERN zone=ID nullMarkers=A,B
              ignore=A,B maxRowBytes=N, and for csv also separator=C quote=C|none noHeader=true columns=A,B""";

    /** A web address with its password and query. The name has it masked wherever parameters are shown. */
    static final String WHOLE_ADDRESS = "fileWithCredentials";

    /** The command writes this file when its job has ended, so it is none of the job's parameters. */
    static final String REJECT_FILE = "rejectFile";

    enum Verb {
        CSV,
        JSONL,
        COPY,
        EXPORT,
        NODE,
        DEMO;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        List<String> required() {
            return switch (this) {
                case CSV, JSONL -> List.of("file", "table");
                case COPY -> List.of("from", "to");
                case EXPORT -> List.of("from", "file");
                case NODE, DEMO -> List.of();
            };
        }

        private List<String> own() {
            return switch (this) {
                case CSV, JSONL -> List.of("run", "mode", "shrink", "rejectLimit", "sequential", "anyOrder");
                case COPY ->
                    List.of(
                            "run",
                            "mode",
                            "shrink",
                            "since",
                            "rejectLimit",
                            "sequential",
                            "anyOrder",
                            "ignore",
                            "zone");
                case EXPORT -> List.of("run", "separator", "charset", "forPrograms");
                case DEMO -> List.of("keep");
                case NODE -> List.of();
            };
        }

        List<String> optional() {
            List<String> names = new ArrayList<>(own());
            if (this == CSV || this == JSONL) {
                names.addAll(FileSettings.names(this == CSV));
            }
            if (!required().isEmpty()) {
                names.add(ChangedRunException.ACCEPT_PARAMETER);
            }
            return names;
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

    static boolean isJsonLines(String file) {
        return file.matches("(?is).*\\.jsonl(\\.gz)?");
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
            requireKnown(verb, pair[0]);
            if (pair.length < 2 || pair[1].isEmpty() || values.put(pair[0], pair[1]) != null) {
                throw new UsageException(pair[0] + "= needs exactly one value");
            }
        }
        return checked(verb, values);
    }

    private static void requireKnown(Verb verb, String name) {
        List<String> names = new ArrayList<>(verb.required());
        names.addAll(verb.optional());
        if (names.contains("rejectLimit")) {
            names.add(REJECT_FILE);
        }
        if (!names.contains(name)) {
            String known = String.join(", ", names);
            throw new UsageException(
                    verb.word() + " does not take " + name + (known.isEmpty() ? "" : ". It takes " + known));
        }
    }

    private static void require(Map<String, String> values, String name, String form, String allowed) {
        String value = values.get(name);
        if (value != null && !value.matches(form)) {
            throw new UsageException(name + "= is " + allowed + ", not \"" + value + "\"");
        }
    }

    /** Names the first value that is missing, unknown or unfit, whether it comes from a command line or from the API. */
    static Command checked(Verb verb, Map<String, String> values) {
        values.keySet().forEach(name -> requireKnown(verb, name));
        for (String name : verb.required()) {
            if (!values.containsKey(name)) {
                throw new UsageException(verb.word() + " needs " + name + "=");
            }
            require(values, name, "(?s)\\S(.*\\S)?", "a name with no space at either end");
        }
        checkMode(values);
        if (values.containsKey(REJECT_FILE) && !values.containsKey("rejectLimit")) {
            throw new UsageException("rejectFile= needs rejectLimit=");
        }
        require(values, "rejectLimit", "\\d{1,18}", "a number of rows, in digits only");
        for (String flag : List.of("keep", "shrink", "sequential", "anyOrder", "forPrograms")) {
            require(values, flag, "true|false", "true or false");
        }
        if (verb == Verb.EXPORT
                && isJsonLines(values.getOrDefault("file", ""))
                && Stream.of("separator", "charset", "forPrograms").anyMatch(values::containsKey)) {
            throw new UsageException("An export to JSON Lines takes no separator=, charset= or forPrograms=");
        }
        values.forEach(FileSettings::check);
        return new Command(verb, values);
    }

    private static void checkMode(Map<String, String> values) {
        String mode = values.getOrDefault("mode", "upsert");
        if (!mode.equals("replace") && !LoadJobs.MODES.containsKey(mode)) {
            throw new UsageException("mode= is insert, upsert, ignore or replace, not \"" + mode + "\"");
        }
        if (values.containsKey("shrink") && !mode.equals("replace")) {
            throw new UsageException("shrink= needs mode=replace");
        }
        if (values.containsKey("since") && (mode.equals("replace") || mode.equals("insert"))) {
            throw new UsageException(
                    "since= reads only some rows, and some of them twice, so its mode= is upsert or ignore");
        }
    }

    String jobName() {
        return verb.word() + ("replace".equals(values.get("mode")) ? "Replace" : "");
    }

    /**
     * A run is named by its source, target and label. Were a setting or a spelling part of the name, changing it after a
     * failure would load the committed rows again. A file's path is made absolute, so that the other nodes find it.
     *
     * @param fullName gives a table's one full name
     * @param fullSourceName does the same in the source's database
     */
    JobParameters parameters(UnaryOperator<String> fullName, UnaryOperator<String> fullSourceName) {
        JobParametersBuilder parameters = new JobParametersBuilder();
        values.forEach((name, value) -> {
            switch (name) {
                case "file" -> addFile(value, parameters);
                case REJECT_FILE -> {}
                case "from" -> parameters.addString(name, fullSourceName.apply(value));
                case "table", "to" -> parameters.addString(name, fullName.apply(value));
                default -> parameters.addString(name, value, name.equals("run"));
            }
        });
        if (values.containsKey("since") && !values.containsKey("run")) {
            // It goes on from the mark, so each start is a run of its own.
            parameters.addString("run", Instant.now().toString());
        }
        return parameters.toJobParameters();
    }

    /** A password or a signature may be renewed between a failure and its restart, so neither names the run. */
    private static void addFile(String file, JobParametersBuilder parameters) {
        if (file.matches("(?is)https?://.*")) {
            parameters.addString("file", file.replaceFirst("//[^/?#]*@", "//").replaceFirst("(?s)[?#].*", ""));
            parameters.addString(WHOLE_ADDRESS, file, false);
        } else {
            parameters.addString(
                    "file",
                    file.matches("(?s)\\w{2,}://.*")
                            ? file
                            : Path.of(file).toAbsolutePath().normalize().toString());
        }
    }
}
