"""Copying a sheet that Warchest has just drawn, in a donor workbook, into a user's workbook."""

from xml.etree.ElementTree import Element

from warchest.errors import WarchestError
from warchest.files.patch import markup
from warchest.files.patch.package_copy import PackageCopy, copy_of
from warchest.files.patch.references import references
from warchest.files.patch.sheet_list import add_sheet
from warchest.files.patch.styles import StyleCopier
from warchest.files.read.archive import part_key
from warchest.files.read.reader import Package
from warchest.files.read.xlsx import links_part

_STRINGS, _METADATA = "xl/sharedStrings.xml", "xl/metadata.xml"
_STYLE_ATTRIBUTES = {"c": "s", "row": "s", "col": "style"}


def with_drawn_sheet(package: Package, donor_package: Package, name: str) -> bytes:
    """Return a copy that has the donor's sheet `name`, in front of the sheets that follow it there.

    It brings its cells, formats, widths, drop-downs, filter, frozen rows and print titles, but no
    charts or buttons. Flag the copy afterwards, if the sheet has live formulas: that stores their
    results, and gathers its table on the sheet Live.
    """
    donor, order = PackageCopy(donor_package), list(donor_package.parts)
    sheet = markup.load(donor.read(donor_package.parts[name]))
    if part_key(links_part(donor_package.parts[name])) in donor.names:
        raise ValueError(f"The sheet {name} has parts of its own, which cannot be copied.")
    _write_out_texts(sheet, donor)
    _drop_lists_without_source(sheet, name, all_sheet_names(package))
    position = order.index(name)
    defined = markup.descendants(
        markup.load(donor.read(donor_package.workbook_part)), "definedName"
    )
    own_names = [each for each in defined if each.get("localSheetId") == str(position)]
    with copy_of(package) as copy:
        if name.casefold() in map(str.casefold, all_sheet_names(package)):
            raise WarchestError(f"The workbook already has a sheet called {name}. Rename it.")
        with copy.editing(package.styles_part) as styles:
            _restyle(sheet, StyleCopier(markup.load(donor.read(donor_package.styles_part)), styles))
        _detach(sheet, _has_dynamic_arrays(copy))
        add_sheet(copy, package, name, markup.dump(sheet), order[position + 1 :], own_names)
        return copy.saved()


def all_sheet_names(package: Package) -> list[str]:
    """Return the names of all the tabs, with those that hold only a chart."""
    with copy_of(package) as copy:
        sheets = markup.descendants(markup.load(copy.read(package.workbook_part)), "sheet")
        return [sheet.attrib["name"] for sheet in sheets]


def _write_out_texts(sheet: Element, donor: PackageCopy) -> None:
    """Put each text into its cell, in place of its number in the donor's list of texts."""
    cells = [cell for cell in markup.descendants(sheet, "c") if cell.get("t") == "s"]
    texts = markup.load(donor.read(_STRINGS)) if cells else Element("sst")
    for cell in cells:
        runs = list(texts[int(markup.child_text(cell, "v"))])
        cell.set("t", "inlineStr")
        cell[:] = []
        markup.add(cell, "is").extend(runs)


def _drop_lists_without_source(sheet: Element, name: str, present: list[str]) -> None:
    """Remove the drop-downs that read a sheet which the workbook does not have."""
    for rules in markup.children(sheet, "dataValidations"):
        for rule in list(rules):
            read = references(markup.child_text(rule, "formula1"), name)
            if not {source for source, _ in read} <= {name, *present}:
                rules.remove(rule)
        rules.set("count", str(len(rules)))
        if not len(rules):
            sheet.remove(rules)


def _restyle(sheet: Element, styles: StyleCopier) -> None:
    for element in sheet.iter():
        if (attribute := _STYLE_ATTRIBUTES.get(markup.name_of(element), "")) in element.attrib:
            element.set(attribute, styles.cell_format(element.attrib[attribute]))
        if "dxfId" in element.attrib:
            element.set("dxfId", styles.conditional_format(element.attrib["dxfId"]))


def _detach(sheet: Element, keeps_dynamic_arrays: bool) -> None:
    """Remove what is true only in the donor. A dynamic array may have to become a fixed one."""
    for element in sheet.iter():
        for attribute in ("tabSelected", "codeName", *(() if keeps_dynamic_arrays else ("cm",))):
            element.attrib.pop(attribute, "")


def _has_dynamic_arrays(copy: PackageCopy) -> bool:
    """Return True if `cm="1"` marks a cell as a dynamic array here, as it does in the donor."""
    if part_key(_METADATA) not in copy.names:
        return False
    metadata = markup.load(copy.read(_METADATA))
    kinds = [kind.get("name") for kind in markup.descendants(metadata, "metadataType")]
    marks = [m for of in markup.children(metadata, "cellMetadata") for m in of.iter() if m.get("t")]
    return bool(marks) and kinds[int(marks[0].attrib["t"]) - 1] == "XLDAPR"
