package io.clusterboost.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ModuleRulesTest {

    private static final String LIBRARIES = "io.clusterboost.rules.Library#modules";

    @ParameterizedTest
    @MethodSource(LIBRARIES)
    void dependsOnlyAlongItsArrows(MavenModule module) {
        assertThat(module.dependencies("groupId='io.clusterboost' or groupId='${project.groupId}'"))
                .as("modules that %s uses", module)
                .isSubsetOf(Library.of(module).reach().map(Library::name).toList());
    }

    @ParameterizedTest
    @MethodSource(LIBRARIES)
    void namesIgniteOnlyIfItsArrowsLeadThere(MavenModule module) {
        boolean allowed =
                Library.of(module).reach().anyMatch(used -> used.name().equals("cluster-boost-ignite"));

        assertThat(module.dependencies("contains(groupId, 'ignite')"))
                .as("Ignite in %s", module)
                .allMatch(artifact -> allowed);
    }

    @ParameterizedTest
    @MethodSource(LIBRARIES)
    void bringsSpringBatchOnlyIfItIsABatchModule(MavenModule module) {
        assertThat(module.dependencies("contains(artifactId, 'batch')"))
                .as("Spring Batch in %s", module)
                .allMatch(artifact -> module.name().startsWith("batch-"));
    }

    @ParameterizedTest
    @MethodSource(LIBRARIES)
    void leavesZooKeeperQuartzAndDriversToTheApplication(MavenModule module) {
        assertThat(module.dependencies("not(optional='true' or scope='provided')"))
                .as("what %s brings", module)
                .noneMatch(artifact -> artifact.matches(
                        ".*(curator|zookeeper|quartz).*|postgresql|h2|mariadb-.*|mysql-.*|ojdbc.*|mssql-.*"));
    }

    @ParameterizedTest
    @MethodSource(LIBRARIES)
    void shipsNoSettingsOfItsOwn(MavenModule module) {
        assertThat(Repository.files(module.folder().resolve("src/main/resources"), ""))
                .noneMatch(
                        file -> file.getFileName().toString().matches("(application|logback|log4j|logging).*\\.\\w+"));
    }

    @ParameterizedTest
    @MethodSource(LIBRARIES)
    void isPublishedUnderTheNameOfItsPackage(MavenModule module) {
        assertThat(module.texts("/project/properties/unpublished")).containsExactly("false");
        assertThat(module.texts("/project/properties/module.name"))
                .containsExactly(Library.of(module).moduleName());
        assertThat(module.texts("/project/name | /project/description")).hasSize(2);
    }

    @Test
    void theBomListsEveryLibraryAtTheVersionsOfThisBuild() {
        MavenModule bom = MavenModule.at(Repository.ROOT.resolve("cluster-boost-bom"));
        MavenModule parent = MavenModule.at(Repository.ROOT);

        assertThat(bom.texts("//dependency[groupId='io.clusterboost']/artifactId"))
                .containsExactlyInAnyOrderElementsOf(
                        Library.ALL.stream().map(Library::name).toList());
        for (String version : List.of("/project/version", "/project/properties/spring-batch.version")) {
            assertThat(bom.texts(version)).isEqualTo(parent.texts(version));
        }
    }
}
