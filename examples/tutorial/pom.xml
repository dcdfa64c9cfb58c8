<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.clusterboost</groupId>
    <artifactId>cluster-boost-parent</artifactId>
    <version>0.2.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>tutorial</artifactId>
  <description>The class that the tutorial shows, for the compiler to check</description>

  <dependencies>
    <dependency>
      <groupId>io.clusterboost</groupId>
      <artifactId>batch-cluster-jdbc-starter</artifactId>
    </dependency>
  </dependencies>
</project>
