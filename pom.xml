<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.airlift</groupId>
        <artifactId>airbase</artifactId>
        <version>419</version>
    </parent>

    <groupId>io.trinoretention</groupId>
    <artifactId>trino-retention</artifactId>
    <version>0.3.0</version>
    <packaging>pom</packaging>
    <description>Cohort retention for Trino</description>

    <!-- Empty, so that the parent's licence is not inherited -->
    <licenses>
        <license />
    </licenses>

    <modules>
        <module>presto-retention-plugin</module>
        <module>retention-benchmark</module>
        <module>retention-cli</module>
        <module>retention-core</module>
        <module>retention-launcher</module>
        <module>retention-product-tests</module>
        <module>retention-server</module>
        <module>retention-server/trino</module>
        <module>trino-retention-plugin</module>
    </modules>

    <properties>
        <project.build.targetJdk>25</project.build.targetJdk>
        <air.java.version>25</air.java.version>
        <air.maven.version>3.10.0</air.maven.version>
        <air.main.basedir>${maven.multiModuleProjectDirectory}</air.main.basedir>
        <air.compiler.fail-warnings>true</air.compiler.fail-warnings>
        <air.test.timezone>Asia/Kathmandu</air.test.timezone>

        <!-- The lint profile turns on the checks that we use -->
        <air.check.skip-extended>true</air.check.skip-extended>
        <air.check.skip-dependency>true</air.check.skip-dependency>
        <air.check.skip-duplicate-finder>true</air.check.skip-duplicate-finder>

        <dep.fastexcel.version>0.20.2</dep.fastexcel.version>
        <dep.selenium.version>4.55.0</dep.selenium.version>

        <!-- Newer than in the parent -->
        <dep.checkstyle.version>14.4.0</dep.checkstyle.version>
        <dep.errorprone.version>2.54.0</dep.errorprone.version>
        <dep.guava.version>33.8.0-jre</dep.guava.version>
        <dep.hibernate-validator.version>9.2.0.Final</dep.hibernate-validator.version>
        <dep.jackson.version>2.23.1</dep.jackson.version>
        <dep.plugin.enforcer.version>3.7.0</dep.plugin.enforcer.version>
        <dep.plugin.surefire.version>3.6.1</dep.plugin.surefire.version>

        <!-- The engines that the plugins are compiled against. retention-server/*/pom.xml name the same releases. -->
        <dep.presto.version>0.296</dep.presto.version>
        <dep.trino.version>483</dep.trino.version>
    </properties>

    <dependencyManagement>
        <dependencies>
            <dependency>
                <groupId>com.carrotsearch</groupId>
                <artifactId>hppc</artifactId>
                <!-- The last release for Java 17, on which PrestoDB runs -->
                <version>0.10.0</version>
            </dependency>

            <dependency>
                <groupId>com.dynatrace.hash4j</groupId>
                <artifactId>hash4j</artifactId>
                <version>0.32.0</version>
            </dependency>

            <dependency>
                <groupId>info.picocli</groupId>
                <artifactId>picocli</artifactId>
                <version>4.7.7</version>
            </dependency>
            <dependency>
                <groupId>io.trino</groupId>
                <artifactId>trino-jdbc</artifactId>
                <version>484</version>
            </dependency>

            <dependency>
                <groupId>io.trinoretention</groupId>
                <artifactId>retention-cli</artifactId>
                <version>${project.version}</version>
            </dependency>

            <dependency>
                <groupId>io.trinoretention</groupId>
                <artifactId>retention-core</artifactId>
                <version>${project.version}</version>
            </dependency>

            <dependency>
                <groupId>io.trinoretention</groupId>
                <artifactId>retention-launcher</artifactId>
                <version>${project.version}</version>
            </dependency>

            <dependency>
                <groupId>org.apache.commons</groupId>
                <artifactId>commons-csv</artifactId>
                <version>1.14.1</version>
            </dependency>
            <dependency>
                <groupId>org.dhatim</groupId>
                <artifactId>fastexcel</artifactId>
                <version>${dep.fastexcel.version}</version>
            </dependency>
            <dependency>
                <groupId>org.dhatim</groupId>
                <artifactId>fastexcel-reader</artifactId>
                <version>${dep.fastexcel.version}</version>
            </dependency>
            <dependency>
                <groupId>org.duckdb</groupId>
                <artifactId>duckdb_jdbc</artifactId>
                <version>2.0.1.0</version>
            </dependency>
            <dependency>
                <groupId>org.seleniumhq.selenium</groupId>
                <artifactId>selenium-api</artifactId>
                <version>${dep.selenium.version}</version>
            </dependency>
            <dependency>
                <groupId>org.seleniumhq.selenium</groupId>
                <artifactId>selenium-chrome-driver</artifactId>
                <version>${dep.selenium.version}</version>
            </dependency>
            <dependency>
                <groupId>org.seleniumhq.selenium</groupId>
                <artifactId>selenium-chromium-driver</artifactId>
                <version>${dep.selenium.version}</version>
            </dependency>
            <dependency>
                <groupId>org.seleniumhq.selenium</groupId>
                <artifactId>selenium-remote-driver</artifactId>
                <version>${dep.selenium.version}</version>
            </dependency>
        </dependencies>
    </dependencyManagement>

    <build>
        <pluginManagement>
            <plugins>
                <plugin>
                    <artifactId>maven-compiler-plugin</artifactId>
                    <configuration>
                        <compilerArgs>
                            <!-- classfile and path are about the jars of our dependencies, processing about absent processors -->
                            <arg>-Xlint:all,-classfile,-path,-processing</arg>
                        </compilerArgs>
                    </configuration>
                </plugin>

                <plugin>
                    <groupId>org.basepom.maven</groupId>
                    <artifactId>duplicate-finder-maven-plugin</artifactId>
                    <configuration>
                        <!-- parquet-column and parquet-hadoop both contain these -->
                        <ignoredClassPatterns>
                            <ignoredClassPattern>shaded\.parquet\.it\.unimi\.dsi\.fastutil\..*</ignoredClassPattern>
                        </ignoredClassPatterns>
                    </configuration>
                </plugin>

                <plugin>
                    <artifactId>maven-surefire-plugin</artifactId>
                    <configuration>
                        <failIfNoTests>false</failIfNoTests>
                        <runOrder>alphabetical</runOrder>
                        <redirectTestOutputToFile>true</redirectTestOutputToFile>
                        <systemPropertyVariables>
                            <retention.home>${air.main.basedir}</retention.home>
                        </systemPropertyVariables>
                    </configuration>
                </plugin>
            </plugins>
        </pluginManagement>

        <plugins>
            <!-- Off, because the Docker build has no Git history -->
            <plugin>
                <groupId>io.github.git-commit-id</groupId>
                <artifactId>git-commit-id-maven-plugin</artifactId>
                <executions>
                    <execution>
                        <id>default</id>
                        <phase>none</phase>
                    </execution>
                </executions>
            </plugin>

            <!-- Without the parent's analyze-exclusions, which downloads the POMs of everything that is excluded -->
            <plugin>
                <groupId>org.apache.maven.plugins</groupId>
                <artifactId>maven-dependency-plugin</artifactId>
                <executions>
                    <execution>
                        <id>default</id>
                        <phase>none</phase>
                    </execution>
                    <execution>
                        <id>analyze</id>
                        <goals>
                            <goal>analyze-only</goal>
                            <goal>analyze-duplicate</goal>
                        </goals>
                        <phase>process-test-classes</phase>
                    </execution>
                </executions>
            </plugin>

            <!-- The checks that we skip are unbound too, because loading their plugins takes seconds in every build -->
            <plugin>
                <groupId>com.github.spotbugs</groupId>
                <artifactId>spotbugs-maven-plugin</artifactId>
                <executions>
                    <execution>
                        <id>default</id>
                        <phase>none</phase>
                    </execution>
                </executions>
            </plugin>
            <plugin>
                <groupId>org.apache.maven.plugins</groupId>
                <artifactId>maven-pmd-plugin</artifactId>
                <executions>
                    <execution>
                        <id>default</id>
                        <phase>none</phase>
                    </execution>
                </executions>
            </plugin>
            <plugin>
                <groupId>com.mycila</groupId>
                <artifactId>license-maven-plugin</artifactId>
                <executions>
                    <execution>
                        <id>default</id>
                        <phase>none</phase>
                    </execution>
                </executions>
            </plugin>
            <plugin>
                <groupId>org.jacoco</groupId>
                <artifactId>jacoco-maven-plugin</artifactId>
                <executions>
                    <execution>
                        <id>default</id>
                        <phase>none</phase>
                    </execution>
                    <execution>
                        <id>report</id>
                        <phase>none</phase>
                    </execution>
                </executions>
            </plugin>
            <plugin>
                <groupId>org.gaul</groupId>
                <artifactId>modernizer-maven-plugin</artifactId>
                <executions>
                    <execution>
                        <id>modernizer</id>
                        <phase>none</phase>
                    </execution>
                </executions>
            </plugin>
            <plugin>
                <groupId>org.apache.maven.plugins</groupId>
                <artifactId>maven-source-plugin</artifactId>
                <executions>
                    <execution>
                        <id>attach-sources</id>
                        <phase>none</phase>
                    </execution>
                </executions>
            </plugin>
        </plugins>
    </build>

    <profiles>
        <profile>
            <id>lint</id>
            <properties>
                <air.check.skip-airstyle>false</air.check.skip-airstyle>
                <air.check.skip-checkstyle>false</air.check.skip-checkstyle>
                <air.check.skip-dependency>false</air.check.skip-dependency>
                <air.check.skip-duplicate-finder>false</air.check.skip-duplicate-finder>
            </properties>
            <build>
                <plugins>
                    <plugin>
                        <artifactId>maven-compiler-plugin</artifactId>
                        <configuration>
                            <compilerArgs combine.children="append">
                                <arg>-XDcompilePolicy=simple</arg>
                                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                                <arg>--should-stop=ifError=FLOW</arg>
                                <arg>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.*</arg>
                            </compilerArgs>
                            <annotationProcessorPaths>
                                <path>
                                    <groupId>com.google.errorprone</groupId>
                                    <artifactId>error_prone_core</artifactId>
                                    <version>${dep.errorprone.version}</version>
                                </path>
                            </annotationProcessorPaths>
                        </configuration>
                    </plugin>

                    <plugin>
                        <artifactId>maven-checkstyle-plugin</artifactId>
                        <executions>
                            <!-- The parent's rules have no limit on the line length -->
                            <execution>
                                <id>line-length</id>
                                <goals>
                                    <goal>check</goal>
                                </goals>
                                <phase>validate</phase>
                                <configuration>
                                    <configLocation>${air.main.basedir}/.mvn/line-length-checks.xml</configLocation>
                                    <cacheFile>${project.build.directory}/line-length-cache</cacheFile>
                                    <outputFile>${project.build.directory}/line-length-result.xml</outputFile>
                                </configuration>
                            </execution>
                        </executions>
                    </plugin>
                </plugins>
            </build>
        </profile>
    </profiles>
</project>
