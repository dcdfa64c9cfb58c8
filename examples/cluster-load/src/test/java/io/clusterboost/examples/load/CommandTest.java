package io.clusterboost.examples.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.batch.core.job.parameters.InvalidJobParametersException;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;

class CommandTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --debug                     | No command given
            load                        | Unknown command: load
            csv file=a.csv              | csv needs table=
            csv file= table=t           | file= needs exactly one value
            copy from=a to=b to=c       | to= needs exactly one value
            copy from=a to=b password=x | copy does not take password
            copy from=a to=b mode=merge | mode= is insert, upsert, ignore or replace
            copy from=a to=b shrink=true | shrink= needs mode=replace
            csv file=a table=t quote=ab | Cannot use quote=ab: give one character, or tab
            copy from=a to=b rejectLimit=x | rejectLimit= is a number of rows
            jsonl file=a table=t quote=x | jsonl does not take quote
            export from=a file=b.jsonl charset=UTF-8 | An export to JSON Lines takes no separator=, charset= or forPrograms=
            node run=2                  | node does not take run
            """)
    void refuses(String line, String message) {
        assertThatThrownBy(() -> Command.parse(line.split(" ")))
                .isInstanceOf(Command.UsageException.class)
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Mode        | upsert   | csv does not take Mode. It takes file, table, run, mode,
            mode        | update   | mode= is insert, upsert, ignore or replace, not "update"
            mode        | replace  | mode="replace" belongs to the job csvReplace
            rejectLimit | 1,000    | rejectLimit= is a number of rows, in digits only, not "1,000"
            file        | 'a.csv ' | file= is a name with no space at either end, not "a.csv "
            """)
    void aJobNamesAWrongParameterBeforeItStarts(String name, String value, String message) {
        Map<String, String> given = new HashMap<>(Map.of("file", "a.csv", "table", "t"));
        given.put(name, value);
        JobParametersBuilder parameters = new JobParametersBuilder();
        given.forEach(parameters::addString);

        assertThatThrownBy(() -> new DeclaredParameters(Command.Verb.CSV, false).validate(parameters.toJobParameters()))
                .isInstanceOf(InvalidJobParametersException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void oneFileIsOneRunHoweverItIsSpelled() {
        Path file = Path.of("a=b.csv").toAbsolutePath();

        assertThat(Command.parse("csv", "table=t", "--cluster.expected-nodes=2", "file=./x/../a=b.csv")
                        .parameters(name -> name, name -> name))
                .isEqualTo(Command.parse("csv", "file=" + file, "table=t").parameters(name -> name, name -> name));
    }

    @Test
    void aRenewedSignatureResumesTheSameRun() {
        assertThat(Command.parse("csv", "table=t", "file=https://ann:p@ss@files.example/a.csv?signature=1")
                        .parameters(name -> name, name -> name)
                        .getIdentifyingParameters())
                .isEqualTo(Command.parse("csv", "table=t", "file=https://files.example/a.csv?signature=2")
                        .parameters(name -> name, name -> name)
                        .getIdentifyingParameters());
    }
}
