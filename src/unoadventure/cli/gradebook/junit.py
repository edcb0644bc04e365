"""The results of one run as JUnit XML, in the form that Jenkins accepts."""

import re
from typing import BinaryIO
from xml.etree import ElementTree

from unoadventure._common.text import printable
from unoadventure.checker import PARTS, Report

_NAME = "unoadventure check"


def holds_our_suites(file: BinaryIO) -> bool:
    return f'name="{_NAME}"'.encode() in file.read(1000)


def suites_of(reports: list[Report]) -> str:
    root = ElementTree.Element("testsuites", _totals(reports), name=_NAME)
    for report in reports:
        name = printable(report.path)
        suite = ElementTree.SubElement(root, "testsuite", _totals([report]), name=name, skipped="0")
        owner = {"classname": name.replace(".", "_")}  # Jenkins takes a dot for a package's end.
        cases = [ElementTree.SubElement(suite, "testcase", owner, name=part) for part in PARTS]
        for case in cases if report.error else ():
            ElementTree.SubElement(case, "error", message="not checked").text = report.error
        for case, result in zip(cases, report.results, strict=False):
            if not result.passed:
                ElementTree.SubElement(case, "failure", message=result.verdict).text = result.detail
            elif result.detail:
                ElementTree.SubElement(case, "system-out").text = str(result)
        if report.notes:
            ElementTree.SubElement(suite, "system-out").text = "\n".join(report.notes)
    ElementTree.indent(root)
    text = re.sub("[\ufffe\uffff]", "?", ElementTree.tostring(root, "unicode"))  # XML has neither.
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'


def _totals(reports: list[Report]) -> dict[str, str]:
    totals = {
        "tests": len(PARTS) * len(reports),
        "failures": sum(len(report.results) - report.score for report in reports),
        "errors": sum(len(PARTS) - len(report.results) for report in reports),
    }
    return {name: str(total) for name, total in totals.items()}
