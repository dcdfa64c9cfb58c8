# The check of docs/guide/gradle.md. "run" reads this file.

# gradle_in FOLDER ARGUMENTS... shows Gradle's output only if it fails.
gradle_in() {
  (cd "$1" && gradle --no-daemon --console=plain "-Dmaven.repo.local=$repository" "${@:2}") >"$work/log" 2>&1 ||
    { tail -n 80 "$work/log"; exit 1; }
}

with_gradle() {
  local project=$work/billing-gradle
  billing_sources "$project"
  # Spring's plugins are in Maven Central too, so one repository serves the whole build.
  echo 'pluginManagement { repositories { mavenCentral() } }' >"$project/settings.gradle.kts"
  block docs/guide/gradle.md kotlin plugins >"$project/build.gradle.kts"
  cat >>"$project/build.gradle.kts" <<'END'

dependencies {
    testImplementation("io.clusterboost:cluster-boost-test")
    testImplementation("org.junit.jupiter:junit-jupiter")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}
tasks.bootJar {
    destinationDirectory = file("target")
    archiveFileName = "application.jar"
}
tasks.test {
    dependsOn(tasks.bootJar)
    testLogging { exceptionFormat = org.gradle.api.tasks.testing.logging.TestExceptionFormat.FULL }
}
END
  gradle_in "$project" test
  grep -q 'tests="1" skipped="0" failures="0" errors="0"' "$project"/build/test-results/test/TEST-shop.BillingIT.xml
  echo "ok  the README's example, built with Gradle, on two nodes"
}
