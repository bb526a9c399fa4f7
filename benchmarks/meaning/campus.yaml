# Model-written, without sight of the bundled word lists. suite.py explains the format.
zh:
  entries: |
    学费怎么交 -> 登录财务系统，用银行卡或支付宝缴纳。 | 在哪里缴学费 | 学费的支付方式有哪些
    怎么申请奖学金 -> 每年9月向辅导员提交申请表和成绩单。 | 想评奖学金要走什么流程 | 奖学金如何申报
    校园卡丢了怎么办 -> 先在自助机挂失，再到卡务中心补办。 | 饭卡找不着了 | 我把校园卡弄丢了
    怎么选课 -> 开学前两周登录教务系统选择课程。 | 下学期的课在哪里选 | 请问选课怎么操作呀
    可以转专业吗 -> 大一结束时可以申请，绩点须在3.0以上。 | 不喜欢现在的专业，能换吗 | 我想换个专业
    考试不及格怎么办 -> 可以在下学期初补考，仍未通过须重修。 | 挂科了咋办 | 期末没考过怎么办
    在哪里查成绩 -> 在教务系统的成绩查询页面查看分数。 | 考试分数怎么看 | 我想知道自己考了多少分
    图书馆一次能借几本书 -> 本科生最多20本，借期30天。 | 借书的上限是多少 | 最多可以借多少本
    宿舍几点熄灯 -> 晚上11点熄灯，周末推迟半小时。 | 寝室晚上什么时候关灯 | 几点钟熄灯啊
    怎么申请换宿舍 -> 填写调宿申请表，交给宿管中心。 | 跟室友合不来，想搬到别的寝室 | 能调换寝室吗
    宿舍空调坏了找谁 -> 在后勤平台报修，师傅24小时内上门。 | 寝室空调不制冷了 | 空调故障怎么报修
    怎么连接校园网 -> 选择CAMPUS无线网络，用学号登录。 | 学校的WiFi怎么连 | 在学校怎么上网
    生病了怎么请假 -> 凭医院证明向辅导员请病假。 | 发烧了上不了课，要怎么请假 | 病假手续怎么办
    寒假什么时候开始 -> 1月15日起放假。 | 几号放寒假 | 寒假从哪天放
    毕业需要多少学分 -> 本科须修满160学分。 | 修够几个学分才能毕业
    怎么开在读证明 -> 在行政楼一楼的自助机上打印。 | 需要一份证明我是在校生的材料 | 在读证明去哪办
    食堂有清真餐吗 -> 第二食堂三楼有清真窗口。 | 回族学生在哪吃饭 | 有没有清真窗口
    家长可以进学校吗 -> 可以，访客须提前一天预约并带身份证。 | 我爸妈想来学校看我，能进来吗
    怎么加入社团 -> 每年10月招新，在现场或线上报名。 | 想参加社团去哪报名
    学校有勤工助学岗位吗 -> 有，图书馆和食堂都招学生兼职。 | 校内能做兼职吗
    怎么申请出国交换 -> 每年3月向国际处报名，需要语言成绩。 | 想去国外当交换生
    快递在哪里取 -> 在东门的驿站凭取件码领取包裹。 | 包裹到了去哪拿
    可以休学吗 -> 可以保留学籍，最长两年。 | 我想停一年再回来读
    心理咨询怎么预约 -> 拨打心理中心电话或在网上预约，免费。 | 最近压力大，想找心理老师聊聊
    从学校到火车站怎么走 -> 在南门坐地铁2号线，约30分钟。 | 去火车站坐什么车
  near: 水费怎么交 | 怎么申请助学贷款 | 学生证丢了怎么办 | 怎么退课 | 可以转学吗 | 考试作弊怎么办 | 在哪里查课表 | 宿舍几点开门 | 怎么申请退宿舍 | 教室空调坏了找谁 | 暑假什么时候开始 | 寒假什么时候结束 | 辅修需要多少学分 | 怎么开贫困证明 | 食堂有素食吗 | 外卖员可以进学校吗 | 怎么退出社团 | 怎么创办社团 | 快递在哪里寄 | 可以退学吗 | 体检怎么预约 | 从学校到机场怎么走 | 学费多少钱 | 奖学金什么时候发 | 图书馆有几层
  off_topic: 今天美元汇率多少 | 来段相声 | 你吃饭了吗 | 酸菜鱼怎么做 | 汽车多久保养一次 | 怎么给宝宝断奶 | 收到 | 谁发明了电灯 | 信用卡怎么提额 | 口红什么色号好看 | 彩票开奖号码 | 啦啦啦 | 马桶堵了用什么通 | 怎么注册公司 | 台风到哪了
en:
  entries: |
    How do I pay my tuition? -> Pay your fees by card or bank transfer in the student portal. | where do I send the money for my course fees | tuition payment methods
    How do I apply for a scholarship? -> Send the form and your transcript to the funding office by September 30. | I'd like to be considered for a scholarship | what's the scholarship application process
    What if I lose my student card? -> Report it online and collect a replacement ID from the registry. | I misplaced my student ID | my campus card is gone
    How do I register for classes? -> Enrol in the portal during the two weeks before term. | where do I sign up for next semester's courses | how to enrol in a module
    Can I change my major? -> Yes, after your first year, with a GPA of 3.0 or more. | I don't like my subject and want to study something else | is switching majors allowed
    What if I fail an exam? -> You can resit it once at the start of the next term. | I didn't pass my final, what happens now | flunked a test, can I retake it
    Where can I see my grades? -> Your marks are under Results in the portal. | how do I find out my exam results | I want to look at my marks
    How many books can I borrow? -> The library lends up to 20 at a time, for 30 days. | what's the library loan limit | max number of books I can take out
    When do quiet hours start in the dorms? -> At 11 pm, and at midnight on weekends. | what time do we have to keep the noise down in halls | when does quiet time begin
    How do I change my dorm room? -> Send a room swap request to the housing office. | I don't get on with my roommate and want to move | can I get a different room
    Who fixes a broken heater? -> Report it to maintenance, who repair it within a day. | my radiator isn't working | the heating in my room is dead, who do I call
    How do I connect to campus wifi? -> Choose the CAMPUS network and sign in with your student number. | how can I get online at the university | need help joining the wireless network
    How do I report a sick day? -> Email your tutor. For an absence of over three days, add a doctor's note. | I have the flu and can't come to class | who do I tell if I'm ill
    When does winter break start? -> The vacation begins on December 18. | what's the first day of the winter holidays | when do we break up for Christmas
    How many credits do I need to graduate? -> A bachelor's degree takes 120 credits. | credit requirement for finishing my degree
    How do I get proof of enrollment? -> Print a status letter from the portal. | my bank wants a letter saying I'm a student | I need an enrollment certificate
    Does the cafeteria serve halal food? -> Yes, at the counter on the third floor of the dining hall. | I'm Muslim, is there anything I can eat in the canteen | any halal options
    Can my parents visit the campus? -> Yes, visitors sign in at the main gate. | is my mum allowed to come and see me
    How do I join a club? -> Sign up at the October fair, or on the page of any society. | I'd like to become a member of a student society
    Are there jobs on campus? -> The library and the dining hall hire students part time. | can I work part time at the university
    How do I apply to study abroad? -> Apply for an exchange at the international office by March. | I want to spend a semester overseas
    Where do I collect my parcels? -> At the mail room by the east gate. | a package came for me, where is it
    Can I take a year off? -> Yes, a leave of absence holds your place for up to two years. | I'd like to pause my studies for a year
    How do I book a counselling session? -> Call the wellbeing centre or book online. It is free. | I'm stressed and would like to talk to a therapist
    How do I get from campus to the train station? -> Take metro line 2 from the south gate. It takes 30 minutes. | quickest way to the railway station
  near: How do I pay my rent? | How do I apply for a loan? | What if I lose my room key? | How do I drop classes? | Can I change my supervisor? | What if I miss an exam? | Where can I see my timetable? | How many laptops can I borrow? | When do quiet hours end in the dorms? | How do I clean my dorm room? | How do I report a theft? | When does summer break start? | When does winter break end? | How do I get proof of address? | Does the cafeteria serve vegan food? | How do I leave a club? | How do I start a club? | Are there banks on campus? | Where do I send my parcels? | How do I cancel a counselling session? | How do I get from campus to the airport? | How much is tuition? | When is my scholarship paid? | Can I appeal my grades? | How do I connect to the campus printer?
  off_topic: what's the euro worth today | do a magic trick | have you had lunch | how do I make gravy | how often should I change my oil | how do I wean a baby | got it | who invented the light bulb | how do I raise my credit limit | which lipstick suits me | lottery numbers | la la la | how do I descale a kettle | how do I register a company | where is the hurricane now
