package io.clusterboost.examples.csv2db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.Resource;

/** How far a parameter reaches. Nothing here connects to anything. */
class ParametersTest {

    private static final String PREFIX = "https://files.example/in";

    @Test
    void aFileMustLieInTheFolder(@TempDir Path root) throws IOException {
        Path folder = Files.createDirectory(root.resolve("in"));
        Path inside = Files.writeString(folder.resolve("a b.csv"), "");
        Path outside =
                Files.writeString(Files.createDirectory(root.resolve("inner")).resolve("b.csv"), "");
        Files.createSymbolicLink(folder.resolve("link.csv"), outside);

        for (String name : List.of("a b.csv", inside.toString(), inside.toUri().toString())) {
            assertThat(input(folder.toString(), name).getFile())
                    .isEqualTo(inside.toRealPath().toFile());
        }
        for (String name : List.of(
                "../inner/b.csv", outside.toString(), "link.csv", "*.csv", "", "classpath:movies.csv", PREFIX)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> input(folder.toString(), name))
                    .withMessageContaining("csv2db.input");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> input(null, inside.toString()))
                .withMessageContaining("--csv2db.input");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2012/a b.csv", PREFIX + "/2012/a%20b.csv"})
    void anAddressMayBeWholeOrRelative(String name) throws IOException {
        assertThat(input(PREFIX, name).getURI()).hasToString(PREFIX + "/2012/a%20b.csv");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../a.csv",
                "x/../../a.csv",
                "%2e%2e/a.csv",
                "x/..;/a.csv",
                "//other.example/a.csv",
                "/a.csv",
                PREFIX + "ner/a.csv",
                "https://other.example/in/a.csv",
                "a.csv?x=1",
                "file:/a.csv"
            })
    void anAddressCannotLeaveThePrefix(String name) {
        assertThatIllegalArgumentException().isThrownBy(() -> input(PREFIX, name));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            db.host | other.example
            db.host | localhost.other.example
            db.host | localhost,other.example
            db.host | localhost:5432/x?ssl=true
            db.host | localhost:99999
            db.name | shop?ssl=true
            db.user | me&ssl=true
            """)
    void aDatabaseMustBeListedAndPlainlyNamed(String parameter, String value) {
        try (Targets targets = new Targets(null, new Csv2DbProperties(null, List.of("localhost")))) {
            JobText job = name -> Optional.ofNullable(
                    name.equals(parameter)
                            ? value
                            : Map.of("db.host", "localhost").get(name));

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> targets.check(job))
                    .withMessageContaining(parameter);
        }
    }

    private static Resource input(String configured, String resource) {
        return new Inputs(new Csv2DbProperties(configured, List.of())).named(name -> Optional.of(resource));
    }
}
