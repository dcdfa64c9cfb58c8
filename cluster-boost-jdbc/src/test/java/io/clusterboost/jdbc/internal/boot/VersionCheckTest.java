package io.clusterboost.jdbc.internal.boot;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.SpringVersion;
import org.springframework.core.io.ClassPathResource;

class VersionCheckTest {

    @Test
    void readsALibrarysVersionFromItsOwnJar() {
        assertThat(VersionCheck.versionOf(SpringVersion.class, "spring-core"))
                .isNotNull()
                .isEqualTo(SpringVersion.getVersion());
    }

    @Test
    void doesNotTakeAShadedApplicationsVersionForALibrarys(@TempDir Path folder) throws Exception {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.IMPLEMENTATION_TITLE, "shop");
        manifest.getMainAttributes().put(Attributes.Name.IMPLEMENTATION_VERSION, "0.0.1");
        Path jar = folder.resolve("shop.jar");
        String entry = "org/springframework/core/SpringVersion.class";
        try (JarOutputStream shaded = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            shaded.putNextEntry(new JarEntry(entry));
            shaded.write(new ClassPathResource(entry).getContentAsByteArray());
        }

        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            Class<?> type = loader.loadClass(SpringVersion.class.getName());

            assertThat(type.getMethod("getVersion").invoke(null)).isEqualTo("0.0.1");
            assertThat(VersionCheck.versionOf(type, "spring-core")).isNull();
        }
    }
}
