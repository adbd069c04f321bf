/** Each entry is one thing under its Chinese and English names. English ones are singular; the longest name wins. */
function entries(list: string): string[][] {
  return list
    .trim()
    .split(/\s*[;\n]\s*/)
    .map((entry) => entry.split(','));
}

export const GOODS = entries(`
耳机,耳麦,耳塞,earphone,headphone,earbud,headset,airpod; 手机,phone,smartphone,iphone; 手机壳,保护壳,保护套,phone case
电脑,笔记本电脑,笔记本,laptop,computer,macbook; 笔记本,本子,notebook; 平板,平板电脑,tablet,ipad; 键盘,keyboard; 鼠标,mouse,mice
鼠标垫,mouse pad; 显示器,monitor; 电视,电视机,tv,television; 音箱,音响,speaker; 相机,照相机,摄像头,camera; 手表,腕表,watch,smartwatch,wristwatch
充电器,充电头,charger; 数据线,充电线,cable; 充电宝,移动电源,power bank; 路由器,router; 打印机,printer; 阅读器,e reader,kindle
冰箱,fridge,refrigerator; 洗衣机,washing machine; 空调,air conditioner; 风扇,fan; 吸尘器,vacuum,vacuum cleaner; 净化器,purifier
吹风机,电吹风,hair dryer; 电饭煲,电饭锅,rice cooker; 咖啡机,coffee maker,coffee machine,espresso machine; 水壶,茶壶,kettle
台灯,灯具,lamp,lantern; 牙刷,toothbrush; 剃须刀,刮胡刀,shaver,razor; 杯,杯子,水杯,cup,mug; 水瓶,水杯,保温杯,water bottle; 锅,pan,pot,skillet,wok
鞋,鞋子,shoe,sneaker,trainer,footwear; 靴,靴子,boot; 袜,袜子,sock; t恤,体恤,短袖,t shirt,tshirt,tee; 衬衫,衬衣,shirt
裤,裤子,trouser,pant,jean; 裙,裙子,dress,skirt; 外套,夹克,大衣,羽绒服,jacket,coat; 毛衣,sweater,jumper; 卫衣,hoodie
帽,帽子,hat,cap; 围巾,scarf; 手套,glove; 皮带,腰带,belt; 背包,双肩包,书包,backpack; 包包,手提包,挎包,handbag; 钱包,wallet
行李箱,旅行箱,luggage,suitcase; 眼镜,墨镜,太阳镜,sunglass,eyeglass; 项链,necklace; 戒指,ring; 伞,雨伞,umbrella
椅,椅子,chair; 桌,桌子,desk,table; 沙发,sofa,couch; 书架,bookshelf; 枕头,pillow; 被子,被套,床单,四件套,quilt,duvet,sheet,comforter; 毯,毯子,blanket,throw; 毛巾,towel; 床垫,mattress
香水,perfume; 口红,lipstick; 面膜,face mask; 洗发水,shampoo; 玩具,toy; 拼图,puzzle,jigsaw; 图书,书籍,本书,book; 电子书,ebook,e book
自行车,单车,bicycle,bike; 头盔,helmet; 滑板,skateboard; 瑜伽垫,yoga mat; 哑铃,dumbbell; 帐篷,tent
咖啡,咖啡豆,coffee; 茶,茶叶,tea; 坚果,nut; 零食,snack; 饼干,biscuit,cookie; 巧克力,chocolate; 牛奶,milk; 蛋糕,cake
软件,激活码,许可证,software,licence,license; 会员,membership,subscription; 赠品,free gift,freebie
`);

/** A word for a whole family, and the first names of its members. */
export const FAMILIES = [
  { names: ['衣服', '上衣', 'clothe', 'clothing'], members: ['t恤', '衬衫', '外套', '毛衣', '卫衣', '裙'] },
  { names: ['鞋', '鞋子', 'shoe'], members: ['鞋', '靴'] },
  { names: ['shirt'], members: ['衬衫', 't恤'] },
  { names: ['bedding', '床品'], members: ['被子', '毯', '枕头'] },
  { names: ['light', '灯'], members: ['台灯'] },
  { names: ['bag'], members: ['背包', '包包'] },
];

/** These tell goods apart, but are no goods themselves. */
export const TRAITS = entries(`
黑,黑色,black; 白,白色,white; 红,红色,red; 蓝,蓝色,blue; 绿,绿色,green; 黄,黄色,yellow; 灰,灰色,grey,gray; 粉色,粉红,pink
紫,紫色,purple; 棕色,咖啡色,brown; 橙色,orange; 银色,silver; 金色,gold; 小号,小码,s,small; 中号,中码,m,medium; 大号,大码,l,large
无线,wireless; 有线,wired; 蓝牙,bluetooth; 机械,mechanical; 电动,electric; 智能,smart; 运动,跑步,running,sport; 纯棉,cotton
真皮,leather; 不锈钢,stainless; 玻璃,glass; 男,men; 女,women; 儿童,kid; 定制,custom; 便携,portable; 游戏,gaming
`);

/** Words of the conversation that shops also put in product titles, or that contain a name above by accident. */
export const FILLER = entries(`
退款,退货,退换,退钱,订单,商品,产品,东西,宝贝,质量,问题,包装,包邮,发货,快递,全新,正品,拆封,使用,七天,无理由,理由,尺码,颜色,这个,那个,一个,两个,一件,可以,没有,不要,喜欢,合适,全部,所有
手机号,明白,白白,白买,红包,黄了,拉黑,黑屏,蓝屏,我是会员,会员账户,会员卡,i watch,to watch,too small,too large,too big,a bit small,a bit large,phone number,i m,in the bag
a,an,the,my,i,it,can,is,are,was,be,to,of,for,in,on,at,and,or,with,not,no,do,me,this,that,these,those,them,one,all,both,please,want
refund,return,order,item,product,thing,stuff,good,everything,new,size,color,colour,back,only,just,get,have,has,free,quality,open,use,fit,up,off,out,yes,whole,entire,full,money,amount,purchase,payment,package,parcel,last,latest,recent,rest,other,lot,cost,price,true,false,none
`).flat();
