"""What marks a finished PDF as PDF/X-1a:2001. `finishing.py` makes its pages fit to be one."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from pikepdf import Dictionary, Name, Pdf


@dataclass(frozen=True)
class PdfX:
    """The standard asks for a title and a date."""

    VERSION: ClassVar = "1.3"

    title: str
    date: datetime

    def label(self, pdf: Pdf) -> None:
        date = f"D:{self.date:%Y%m%d%H%M%S}Z"
        pdf.docinfo = pdf.make_indirect(
            Dictionary(
                Title=self.title,
                Creator="Donimoes Docs",
                CreationDate=date,
                ModDate=date,
                Trapped=Name("/False"),
                GTS_PDFXVersion="PDF/X-1:2001",
                GTS_PDFXConformance="PDF/X-1a:2001",
            )
        )
        # A printing condition that the ICC has registered needs no profile beside its name, and
        # IngramSpark warns that a profile can make black type print pale.
        intent = Dictionary(
            Type=Name.OutputIntent,
            S=Name.GTS_PDFX,
            OutputConditionIdentifier="CGATS TR 001",
            OutputCondition="SWOP, on coated paper",
            Info="SWOP (CGATS TR 001)",
            RegistryName="http://www.color.org",
        )
        pdf.Root.OutputIntents = [intent]
