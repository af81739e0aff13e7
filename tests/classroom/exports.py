"""Synthetic gradebooks of one class. The homework's column is worth 25, and is empty."""

from classroom.week import notebook
from intake.downloads import Upload

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,HW 3 (70),HW 4: PCA (71),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,25.00,(read only)\n"
    '"One, Zoë",11,0011,s11,A,9.50,,95.00\n'
    '"Two, Student",12,0012,s12,A,EX,,\n'
    '"Three, Student",13,0013,s13,A,8.00,,80.00\n'
    '"Four, Student",14,0014,s14,"A, B",,,\n'
)
MOODLE = (
    '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade",'
    '"Grade can be changed","Last modified (submission)","Last modified (grade)",'
    '"Feedback comments"\n'
    '"Participant 11","Zoë One",a@example.edu,"Submitted - 2 hours late",,25.00,Yes,-,-,Old.\n'
    '"Participant 12","Student Two",b@example.edu,"Submitted for grading",,25.00,Yes,-,-,\n'
    '"Participant 13","Student Three",c@example.edu,"Submitted for grading",,25.00,Yes,-,'
    '"Friday, 1 March 2030, 9:15 AM",\n'
    '"Participant 14","Student Four",d@example.edu,"No submission",,25.00,Yes,-,-,\n'
)
GERMAN_MOODLE = (
    (MOODLE.replace("Participant ", "Teilnehmer/in").replace("25.00", '"25,00"'))
    .replace('Identifier,"Full name"', 'ID,"Vollständiger Name"')
    .replace('Grade,"Maximum grade"', "Bewertung,Bestwertung")
    .replace("Last modified (grade)", "Zuletzt geändert (Bewertung)")
    .replace("Last modified (submission)", "Zuletzt geändert (Abgabe)")
    .replace("Feedback comments", "Feedback")
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Homework 3 [Total Pts: 9 Score] |4"\t'
    '"Total [Total Pts: up to 1,025 Score] |5"\t"Homework 4 [Total Pts: 25 Score] |6"\r\n'
    '"One"\t"Zoë"\t"11"\t"0011"\t"1.00"\t"1.00"\t""\r\n'
    '"Two"\t"Student"\t"12"\t"0012"\t""\t""\t""\r\n'
    '"Three"\t"Student"\t"13"\t"0013"\t""\t""\t"Needs Grading"\r\n'
    '"Four"\t"Student"\t"14"\t"0014"\t""\t""\t""\r\n'
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,HW 3 Points Grade <Numeric MaxPoints:10>,"
    "HW 4 Points Grade <Numeric MaxPoints:25 Weight:5 Category:Homework CategoryWeight:40>,"
    "End-of-Line Indicator\n"
    "#0012,#s11,One,Zoë,9.5,,#\n"
    "#0011,#s12,Two,Student,,,#\n"
    "#13,#s13,Three,Student,8,,#\n"
    "#99,#s14,Four,Student,,,#\n"
)
ROSTER = (
    "Autumn term;;\r\n\r\nName;SID;Homework 4 (25 points)\r\n"
    "Zoë One;0011;{0}\r\nStudent Two;0012;{1}\r\nStudent Three;0013;\r\nStudent Four;0014;"
)


def uploads():
    """A right notebook (23 of 25), a blank, a damaged one, and one from nobody in the class."""
    return [
        Upload("Zoë One", "11", notebook(), late=True),
        Upload("Student Two", "12", notebook("blank")),
        Upload("Student Three", "13", notebook("cut")),
        Upload("Student Unlisted", "99", notebook()),
    ]


def export(week, text, encoding="utf-8", name="export.csv"):
    path = week.folder / name
    path.write_bytes(text.format("", "").encode(encoding))
    return path
