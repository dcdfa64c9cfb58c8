<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>@BOOT@</version>
    <relativePath/>
  </parent>

  <groupId>shop</groupId>
  <artifactId>@NAME@</artifactId>
  <version>1</version>

  @PROPERTIES@

  @BOM@

  <dependencies>@DEPENDENCIES@</dependencies>

  <repositories>@REPOSITORIES@</repositories>

  <build>
    <finalName>application</finalName>
    <plugins>
      @PLUGIN@
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
