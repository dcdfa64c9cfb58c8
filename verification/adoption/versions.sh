# The checks on other releases of Spring Boot. "run" reads this file.

# A dependency with its own version, as docs/reference/versions.md has it for the older lines.
versioned() {
  dependency io.clusterboost "$1" "${2:-compile}" | sed "s|<scope>|<version>$version</version>&|"
}

starter() {
  dependency org.springframework.boot "spring-boot-starter-$1" "${2:-compile}"
}

on_each_line() {
  local boot project
  for boot in ${BOOT_VERSIONS:-3.5.7 4.1.0 $built_with}; do
    project=$work/line-$boot
    rm -rf "$project"
    cp -r "$here/lines" "$project"
    with_bom=false new_project "$project" branches "$(
      versioned leader-scheduler
      versioned cluster-boost-ignite-audit
      versioned cluster-boost-test test
      for each in jdbc actuator quartz; do starter $each; done
      case $boot in
        3.*) starter web ;;
        *) starter webmvc && starter flyway ;;
      esac
      dependency org.flywaydb flyway-database-postgresql
      dependency org.postgresql postgresql runtime
      dependency org.junit.jupiter junit-jupiter test
      dependency org.assertj assertj-core test
      dependency org.awaitility awaitility test
      dependency org.liquibase liquibase-core test
      dependency io.projectreactor reactor-core test
    )"
    maven "$project" verify
    grep -q 'Tests run: 2, Failures: 0, Errors: 0, Skipped: 0' "$work/log"
    echo "ok  the scheduler, the cluster and its audit on two nodes with Spring Boot $boot"
  done
}

# Each line: Spring Boot, whether our BOM is imported, the dependencies, and what the message must say.
refused_set_ups() {
  local boot module
  for boot in 3.5.7 4.1.0; do
    for module in batch-cluster-starter batch-admin-starter batch-metrics-starter batch-readers batch-writers; do
      echo "$boot true $module need Spring Boot 4.2"
    done
    echo "$boot false batch-cluster-jdbc-starter need Spring Boot 4.2"
  done
  echo "4.1.0 true leader-scheduler,spring-boot-starter-batch leave cluster-boost-bom out"
  echo "4.2.0 false batch-steps need Spring Batch 6.1.1"
  echo "3.4.10 false leader-scheduler needs Spring Boot 3.5"
  echo "3.4.10 false cluster-boost-ignite-audit needs Spring Boot 3.5"
}

refusals() {
  local reactor=$work/refusals boot with_bom members advice name modules=
  rm -rf "$reactor"
  while read -r boot with_bom members advice; do
    name=${members/,/-}-on-$boot
    modules+="<module>$name</module>"
    new_project "$reactor/$name" "$name" "$(
      for each in ${members/,/ }; do
        if [[ $each == spring-* ]]; then dependency org.springframework.boot "$each"; else versioned "$each"; fi
      done
      starter jdbc
      dependency com.h2database h2 runtime
    )"
    cp -r "$here/bare/src" "$reactor/$name"
  done < <(refused_set_ups)
  echo "<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>all</artifactId>
    <version>1</version><packaging>pom</packaging><modules>$modules</modules></project>" >"$reactor/pom.xml"
  maven "$reactor" package -Dmaven.test.skip

  while read -r boot with_bom members advice; do
    name=${members/,/-}-on-$boot
    if timeout 120 java -XX:TieredStopAtLevel=1 -jar "$reactor/$name/target/application.jar" >"$work/log" 2>&1 </dev/null ||
      ! grep -q "$advice" "$work/log" || ! grep -q "has Spring Boot $boot" "$work/log" || grep -q $'^\tat ' "$work/log"; then
      tail -n 40 "$work/log"
      echo "$name is not refused with one message"
      exit 1
    fi
    echo "ok  $name is refused: $(grep -o 'This application has.*' "$work/log" | tail -n 1)"
  done < <(refused_set_ups)
}
